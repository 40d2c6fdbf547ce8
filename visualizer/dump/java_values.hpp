#pragma once

#include <string>

#include "visualizer/dump/heap.hpp"

// The only text that is ever taken from a dump's objects: names, and addresses.
namespace highwater::dump {

/// Of a String or a char[]; empty if it is not at hand.
[[nodiscard]] std::string text_in(const Object& string);

/// Of a SocketAddress: "127.0.0.1:8080", "[0:0:0:0:0:0:0:1]:8080" or a path; else empty.
[[nodiscard]] std::string address_in(const Object& address);

}  // namespace highwater::dump
