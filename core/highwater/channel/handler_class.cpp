// No part of the journey: it only serves the trace.

#include "highwater/channel/handler_class.hpp"

#include <cxxabi.h>

#include <cstdlib>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <typeindex>

namespace highwater {
namespace {

/// Java's Class.getSimpleName.
std::string simple_name_of(const std::type_info& type) {
    const std::unique_ptr<char, void (*)(void*)> full(
        abi::__cxa_demangle(type.name(), nullptr, nullptr, nullptr), std::free);
    std::string_view name = full ? full.get() : type.name();
    name = name.substr(0, name.find('<'));
    return std::string(name.substr(name.rfind(':') + 1));
}

}  // namespace

const char* class_frame_of(const ChannelHandler& handler) {
    static std::mutex mutex;
    static std::map<std::type_index, std::string> frames;
    const std::scoped_lock lock(mutex);
    std::string& frame = frames[typeid(handler)];
    if (frame.empty()) {
        frame = std::string(class_frame_prefix) + simple_name_of(typeid(handler));
    }
    return frame.c_str();
}

}  // namespace highwater
