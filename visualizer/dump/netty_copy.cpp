#include "visualizer/dump/netty_copy.hpp"

#include <algorithm>

#include "visualizer/dump/channels.hpp"
#include "visualizer/dump/java_values.hpp"

namespace highwater::dump {
namespace {

/// Only the name of its jar gives it, and nothing else of the path is kept.
std::string version_of(const Object& protection_domain) {
    const std::string path = text_in(protection_domain["codesource"]["location"]["path"]);
    for (const std::string_view jar : {"netty-transport-4.", "netty-all-4."}) {
        if (const std::size_t at = path.rfind(jar); at != std::string::npos) {
            const std::size_t start = at + jar.size() - 2;
            const std::string version =
                path.substr(start, path.find_first_not_of("0123456789.", start) - start);
            return version.substr(0, version.find_last_not_of('.') + 1);
        }
    }
    return "";
}

}  // namespace

NettyCopy copy_with(const Class& netty, Heap& heap) {
    const auto constant = [&](std::string_view type, std::string_view field) {
        const std::string name = std::string(package_of(netty)).append(type);
        return heap.classes.constant(name, netty.loader, field).value_or(0);
    };
    const std::string context = "channel.AbstractChannelHandlerContext";
    const std::string platform = "util.internal.PlatformDependent";
    const std::int64_t own_limit = constant(platform, "DIRECT_MEMORY_LIMIT");
    return {
        .version = version_of(heap.find(netty.domain)),
        .entry_overhead =
            constant("channel.ChannelOutboundBuffer", "CHANNEL_OUTBOUND_BUFFER_ENTRY_OVERHEAD"),
        .task_overhead = std::max(constant(context + "$WriteTask", "WRITE_TASK_OVERHEAD"),
                                  constant(context + "$AbstractWriteTask", "WRITE_TASK_OVERHEAD")),
        .memory_limit = own_limit > 0 ? own_limit : constant(platform, "MAX_DIRECT_MEMORY")};
}

}  // namespace highwater::dump
