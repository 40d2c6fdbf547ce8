#include "highwater/scenario/state_line.hpp"

#include <fmt/core.h>

#include "highwater/channel/transport.hpp"

namespace highwater::scenario {
namespace {

struct Unsent {
    bool cancelled = false;
    bool is_file = false;
    ByteCount bytes = 0;

    bool operator==(const Unsent&) const = default;
};

Unsent unsent_of(const Entry& entry) {
    const FileRegion* region = as_file(entry.message.get());
    return {entry.cancelled, region != nullptr,
            region != nullptr ? region->remaining() : total_bytes(*entry.message)};
}

/// Equal neighbours are folded, as in "1000*2,file:500,cancelled".
std::string list_text(const Entry* entry, const Entry* end) {
    std::string text;
    while (entry != nullptr && entry != end) {
        const Unsent unsent = unsent_of(*entry);
        int count = 0;
        for (; entry != nullptr && entry != end && unsent_of(*entry) == unsent;
             entry = entry->next) {
            ++count;
        }
        text += text.empty() ? "" : ",";
        text += unsent.cancelled ? "cancelled"
                                 : fmt::format("{}{}", unsent.is_file ? "file:" : "", unsent.bytes);
        text += count > 1 ? fmt::format("*{}", count) : "";
    }
    return text;
}

}  // namespace

std::string pending_text(const Channel& channel) {
    return channel.outbound_buffer() != nullptr ? std::to_string(channel.pending_bytes()) : "-";
}

std::string state_line(const sim::Connection& connection, const sim::SteppedLoop& loop,
                       std::string_view prefix) {
    const Channel& channel = connection.channel;
    const ChannelOutboundBuffer* buffer = channel.outbound_buffer();
    const Entry* flushed = buffer != nullptr ? buffer->flushed_entry() : nullptr;
    const Entry* unflushed = buffer != nullptr ? buffer->unflushed_entry() : nullptr;
    const WriteLoop& write_loop = channel.transport().write_loop();
    return fmt::format(
        "= {}pending={} writable={} flushed=[{}] unflushed=[{}] tasks={} op_write={} gather={} "
        "socket={} sent={} crc={:08x}",
        prefix, pending_text(channel), yes_no(channel.is_writable()), list_text(flushed, unflushed),
        list_text(unflushed, nullptr), loop.queued_tasks(), yes_no(write_loop.op_write()),
        channel.release().has_gather_limit ? std::to_string(write_loop.gather_limit()) : "-",
        connection.socket.held(), connection.socket.sent(), connection.socket.crc());
}

std::string input_text(const sim::Connection& connection) {
    const ByteCount unread = connection.socket.unread();
    return (unread > 0 ? fmt::format(" unread={}", unread) : "") +
           (connection.channel.transport().read_loop().is_auto_read() ? "" : " auto_read=no");
}

}  // namespace highwater::scenario
