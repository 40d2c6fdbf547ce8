#include "visualizer/text/explanations.hpp"

#include <fmt/core.h>

#include <array>
#include <cstddef>
#include <iterator>
#include <string_view>

#include "visualizer/text/narration.hpp"
#include "visualizer/text/numbers.hpp"
#include "visualizer/text/stage_words.hpp"

namespace highwater::text::about {

using fmt::format;

Explanation thread(const std::string& name) {
    return {"Thread " + name,
            "Not the channel's event loop, so it may not touch the list. Its writes and flushes "
            "travel to the loop as tasks."};
}

Explanation executor(const std::string& name, const trace::ExecutorState& executor) {
    return {"Executor " + name,
            format("Runs its tasks one at a time, in order. A channel's event loop is the only "
                   "thread that touches its list and its socket.{}",
                   executor.asleep ? " It is asleep now, until the socket is ready or a task that "
                                     "is not lazy arrives."
                                   : "")};
}

Explanation queue(const trace::ExecutorState& executor) {
    return {"Task queue: " + counted(std::ssize(executor.queue), "task"),
            "First in, first out; the next to run is on the right. A write that waits here already "
            "counts towards pending."};
}

Explanation task(const trace::TaskState& task, std::int64_t overhead, const Names& names) {
    std::string body =
        task.charge == 0
            ? "It adds nothing to pending."
            : format(
                  "Until it runs it adds {} to pending: {} estimated for the "
                  "message + {} for the task.",
                  bytes(task.charge), grouped(task.charge - overhead), grouped(overhead));
    body += task.flush ? " It flushes after writing." : "";
    body += task.lazy ? " It is lazy: it did not wake the loop." : "";
    return {"Task: " + names.task(task.label, task.message), body};
}

Explanation pool(const trace::PoolState& pool, const Names& names) {
    return {format("The {} pool of {}", names[pool.pool], names[pool.owner]),
            format("Each thread has a pool of its own, and an object returns to the one it came "
                   "from. {} allocated − {} dropped − {} in use = {} free. Reused {}.",
                   grouped(pool.made), grouped(pool.dropped),
                   grouped(pool.made - pool.dropped - pool.free), grouped(pool.free),
                   counted(pool.reused, "time"))};
}

Explanation handler(const trace::HandlerState& handler, const trace::ChannelState& channel,
                    const Names& names) {
    std::string body =
        "Sees the operations that it implements, and is skipped for the rest. Writes and flushes "
        "pass from tail to head, and events from head to tail.";
    if (&handler == &channel.handlers.front()) {
        body = "The end of the line for writes and flushes: it hands them to the transport.";
    } else if (&handler == &channel.handlers.back()) {
        body = "A call on the channel starts here, and so passes every handler.";
    }
    if (handler.executor != 0 && handler.executor != channel.loop) {
        body +=
            format(" It runs on {}, so each call reaches it as a task.", names[handler.executor]);
    }
    return {"Handler " + names[handler.name], body};
}

Explanation entry(const trace::EntryState& entry, Standing standing, std::int64_t overhead,
                  const Names& names) {
    static constexpr auto standings = std::to_array<std::string_view>(
        {"Flushed: it may be sent, and can no longer be cancelled.",
         "Unflushed: the socket will not see it until a flush.",
         "Not in the list: neither flushed_entry nor unflushed_entry leads to it."});
    const std::string_view place = standings.at(static_cast<std::size_t>(standing));
    const std::string title = "The entry of " + names.entry(entry.id);
    if (entry.cancelled) {
        return {title, format("{} It was cancelled, and holds nothing.", place)};
    }
    return {title,
            format("{} It holds a {} of {}, of which {} are sent. Its charge is {} for the "
                   "message + {} for the entry = {}{}.",
                   place, form_name(entry.form), bytes(entry.total), grouped(entry.progress),
                   grouped(entry.charge - overhead), grouped(overhead), grouped(entry.charge),
                   entry.counted == entry.charge
                       ? ""
                       : format("; pending holds {} of that", grouped(entry.counted)))};
}

Explanation fold(std::int64_t entries, const std::string& first, const std::string& last) {
    return {entries == 1 ? "One more entry" : grouped(entries) + " more entries",
            format("{}, folded to fit. Netty sets no limit on the list's length.",
                   entries == 1 ? first : first + " to " + last)};
}

Explanation pointer(Pointer pointer, const std::string& target, bool dangles) {
    static constexpr auto purposes = std::to_array<std::string_view>(
        {"The first entry that may be sent. doWrite starts here.",
         "The first entry that waits for a flush. A flush moves this boundary and copies nothing.",
         "The last entry. A write links its entry after this one."});
    const auto index = static_cast<std::size_t>(pointer);
    return {format("{} = {}", words::pointer_names.at(index), target),
            format("{}{}", purposes.at(index),
                   dangles ? " It dangles: that entry has been recycled." : "")};
}

Explanation promise(trace::Id message, const std::string& outcome) {
    return {format("The promise of {}: {}", message_name(message), outcome),
            "A write's promise succeeds when the kernel has taken its last byte, and fails if that "
            "can no longer happen. It never says that the peer has read anything."};
}

Explanation pending(std::int64_t total, const PendingParts& parts) {
    return {"Pending: " + bytes(total),
            format("{} flushed + {} unflushed + {} in tasks{} = {}. Each part includes its "
                   "overheads. What the kernel holds does not count.",
                   grouped(parts.flushed), grouped(parts.unflushed), grouped(parts.tasks),
                   parts.unlinked == 0 ? "" : format(" + {} unlinked", grouped(parts.unlinked)),
                   grouped(total))};
}

Explanation writability(const trace::ChannelState& channel) {
    return {format("isWritable() is {}", channel.writable()),
            channel.detached ? "The channel has let go of its buffer, and every write fails."
                             : "True while no unwritable bit is set. It is advice to the producer: "
                               "a write is never refused or blocked because of it."};
}

Explanation high_mark(std::int64_t mark) {
    return {"High water mark: " + bytes(mark),
            "A charge that takes pending past this makes the channel unwritable."};
}

Explanation low_mark(std::int64_t mark) {
    return {"Low water mark: " + bytes(mark),
            "A refund that takes pending below this makes the channel writable again. The gap "
            "between the marks keeps it from flapping."};
}

Explanation unwritable_bits(std::uint32_t bits) {
    return {format("The unwritable word: 0x{:08x}", bits),
            "Bit 0, at the bottom right, belongs to the water marks. Bits 1 to 31 are for "
            "handlers, such as a traffic shaper. The channel is writable only if all are clear."};
}

Explanation spins(const trace::SocketState& socket) {
    return {format("Spins: {} of {}", grouped(socket.spins_used), grouped(socket.spin_count)),
            "The calls that took bytes in the latest doWrite. The spin count keeps one busy "
            "channel from holding up the others on its loop."};
}

Explanation last_call(const trace::SocketState& socket) {
    std::string body =
        "A gathering write passes the flushed buffers as slices of one system call, and the kernel "
        "takes as much as it has room for: the filled part of the bar.";
    if (socket.gather_limit > 0) {
        body += format(" Gathering stops at a limit that follows what the socket takes, now {}.",
                       bytes(socket.gather_limit));
    }
    return {"The latest system call", body};
}

Explanation op_write(bool is_set) {
    return {is_set ? "OP_WRITE is set" : "OP_WRITE is clear",
            "Set when the socket takes nothing. While it is set, flush() makes no system call; the "
            "selector resumes writing once there is room."};
}

Explanation send_buffer(const trace::SocketState& socket) {
    return {format("Send buffer: {} of {}", grouped(socket.held), bytes(socket.capacity)),
            "The kernel's memory (SO_SNDBUF). Netty counts these bytes as written, and only the "
            "peer's reading makes room for more."};
}

Explanation segment(const trace::Segment& segment) {
    return {format("{} of {}", bytes(segment.bytes), message_name(segment.message)),
            "In the kernel's send buffer: written as far as Netty knows, and not yet read."};
}

Explanation peer(const trace::SocketState& socket) {
    return {"The peer", format("The other end of the connection. The kernel has taken {} for it "
                               "and still holds {}.",
                               bytes(socket.sent), grouped(socket.held))};
}

}  // namespace highwater::text::about
