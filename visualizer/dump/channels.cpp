#include "visualizer/dump/channels.hpp"

#include <algorithm>

#include "visualizer/dump/containers.hpp"
#include "visualizer/dump/java_values.hpp"

namespace highwater::dump {
namespace {

constexpr std::string_view abstract_channel = ".channel.AbstractChannel";

/// Netty fills in its own field only when somebody asks.
std::string address_of(const Object& channel, Field name, Field native_name) {
    const Object own = channel.first_of({name, native_name});
    return address_in(own ? own : channel["ch"][name]);
}

std::optional<bool> wants_to_write(const Object& channel) {
    constexpr std::int64_t write_bit = 4;  // Both OP_WRITE and EPOLLOUT.
    std::optional<std::int64_t> interest;
    if (channel.type() != nullptr && channel.type()->ancestor(".AbstractEpollChannel") != nullptr) {
        interest = channel.has("flags") ? channel.number("flags") : channel["ops"].number("value");
    } else if (channel.has("selectionKey")) {
        interest = channel["selectionKey"].number("interestOps");
    } else {
        const Object outer = channel["registration"];
        interest = (outer.has("registration") ? outer["registration"] : outer)["key"].number(
            "interestOps");
    }
    return interest ? std::optional((*interest & write_bit) != 0) : std::nullopt;
}

/// Older releases keep an entry's progress only for a progressive promise, so with none its
/// message is asked.
std::int64_t unsent_of_first(const Object& entry) {
    const std::int64_t total = entry.number("total").value_or(trace::not_known);
    const std::int64_t progress = entry.number("progress").value_or(0);
    if (progress > 0 && total >= 0) {
        return total - std::min(progress, total);
    }
    const std::int64_t size = size_of(entry["msg"]);
    return size >= 0 || total < 0 ? size : total;
}

}  // namespace

ObjectId owner_of(const Object& part) {
    if (part.is(Sort::channel)) {
        return part.id();
    }
    const Object holder = part.is(Sort::context) ? part["pipeline"] : part;
    return holder.is(Sort::pipeline) || holder.is(Sort::outbound_buffer) || holder.is(Sort::promise)
               ? holder.id_in("channel")
               : 0;
}

std::vector<Object> contexts_of(const Object& channel) {
    constexpr std::size_t most_handlers = 1000;
    std::vector<Object> contexts;
    for (Object context = channel["pipeline"]["head"];
         context.is(Sort::context) && contexts.size() < most_handlers; context = context["next"]) {
        contexts.push_back(context);
    }
    return contexts;
}

const Class* netty_of(const Object& channel) {
    return channel.is(Sort::channel) ? channel.type()->ancestor(abstract_channel) : nullptr;
}

std::string_view package_of(const Class& netty) {
    return netty.name().substr(0, netty.name().size() - abstract_channel.size() + 1);
}

Settings settings_of(const Object& channel) {
    const Object config = channel["config"];
    const Object marks = config["writeBufferWaterMark"];
    const std::optional<std::int64_t> auto_read = config.number("autoRead");
    const Class* type = channel.type();
    return {.local = address_of(channel, "localAddress", "local"),
            .remote = address_of(channel, "remoteAddress", "remote"),
            .listens = type != nullptr && (type->ancestor("ServerSocketChannel") != nullptr ||
                                           type->ancestor("ServerChannel") != nullptr),
            .low_mark = marks ? marks.number("low") : config.number("writeBufferLowWaterMark"),
            .high_mark = marks ? marks.number("high") : config.number("writeBufferHighWaterMark"),
            .auto_read = auto_read ? std::optional(*auto_read != 0) : std::nullopt,
            .op_write = wants_to_write(channel)};
}

Entries entries_of(const Object& outbound_buffer) {
    Entries entries;
    const std::int64_t flushed = outbound_buffer.number("flushed").value_or(0);
    entries.is_sound = for_each_node(
        outbound_buffer.first_of({"flushedEntry", "unflushedEntry"}), [&](const Object& entry) {
            const bool is_first = entries.flushed.load.messages == 0;
            const std::int64_t unsent = is_first && flushed > 0
                                            ? unsent_of_first(entry)
                                            : entry.number("total").value_or(trace::not_known);
            const std::int64_t charge = entry.number("pendingSize").value_or(0);
            (entries.flushed.load.messages < flushed ? entries.flushed : entries.unflushed)
                .add(unsent, charge);
            if (unsent > charge && !entry["msg"].is(Sort::buffer)) {
                entries.files.add(unsent, charge);
            }
        });
    return entries;
}

}  // namespace highwater::dump
