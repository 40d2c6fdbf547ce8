// Compiled in advance, and put before every answer to make it compile faster.
#include <algorithm>
#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "highwater/channel/channel.hpp"
#include "highwater/channel/outbound_buffer.hpp"
#include "highwater/handler/message_to_byte_encoder.hpp"

// GCC instantiates the headers' templates anew for each answer, unless a constant has needed them.
#ifndef __clang__
static_assert([] {
    std::vector<highwater::Slice> slices{std::array<std::byte, 1>{}};
    slices.emplace_back(static_cast<std::byte*>(nullptr), std::size_t{0});
    std::tuple<std::wstring, std::u8string, std::u16string, std::u32string>{L"", u8"", u"", U""};
    return std::span(std::string_view()).empty();
}());
#endif
