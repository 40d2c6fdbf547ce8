#include "visualizer/text/explanations.hpp"

#include <fmt/core.h>

#include <array>
#include <cstddef>
#include <iterator>
#include <string_view>

#include "visualizer/text/narration.hpp"
#include "visualizer/text/stage_words.hpp"

namespace highwater::text::about {

using words::two_sentences;

Explanation thread(const std::string& name) {
    return {say<"name">("Thread {name}", name),
            say("Not the channel's event loop, so it may not touch the list. Its writes and "
                "flushes travel to the loop as tasks.")};
}

Explanation executor(const std::string& name, const trace::ExecutorState& executor) {
    const std::string body =
        say("Runs its tasks one at a time, in order. A channel's event loop is the only thread "
            "that touches its list and its socket.");
    const std::string sleep =
        say("It is asleep now, until the socket is ready or a task that is not lazy arrives.");
    return {say<"name">("Executor {name}", name),
            executor.asleep ? two_sentences(body, sleep) : body};
}

Explanation queue(const trace::ExecutorState& executor) {
    if (executor.unlisted == trace::not_known) {
        return not_recorded();
    }
    return {say<"count">("Task queue: {count:task|tasks}",
                         std::ssize(executor.queue) + executor.unlisted),
            say("First in, first out; the next to run is on the right. A write that waits here "
                "already counts towards pending.")};
}

Explanation task(const trace::TaskState& task, std::int64_t overhead, const Names& names) {
    std::string body = task.charge == 0
                           ? say("It adds nothing to pending.")
                           : say<"charge", "size", "overhead">(
                                 "Until it runs it adds {charge:byte|bytes} to pending: {size:,} "
                                 "estimated for the message + {overhead:,} for the task.",
                                 task.charge, task.charge - overhead, overhead);
    body = task.flush ? two_sentences(body, say("It flushes after writing.")) : body;
    body = task.lazy ? two_sentences(body, say("It is lazy: it did not wake the loop.")) : body;
    return {say<"task">("Task: {task}", names.task(task.label, task.message)), body};
}

Explanation pool(const trace::PoolState& pool, const Names& names) {
    return {
        say<"type", "thread">("The {type} pool of {thread}", names[pool.pool], names[pool.owner]),
        say<"made", "dropped", "used", "free", "reused">(
            "Each thread has a pool of its own, and an object returns to the one it came from. "
            "{made:,} allocated − {dropped:,} dropped − {used:,} in use = {free:,} free. Reused "
            "{reused:time|times}.",
            pool.made, pool.dropped, pool.made - pool.dropped - pool.free, pool.free, pool.reused)};
}

Explanation handler(const trace::HandlerState& handler, const trace::ChannelState& channel,
                    const Names& names) {
    std::string body =
        say("Sees the operations that it implements, and is skipped for the rest. Writes and "
            "flushes pass from tail to head, and events from head to tail.");
    if (&handler == &channel.handlers.front()) {
        body = say("The end of the line for writes and flushes: it hands them to the transport.");
    } else if (&handler == &channel.handlers.back()) {
        body = say("A call on the channel starts here, and so passes every handler.");
    }
    if (handler.executor != 0 && handler.executor != channel.loop) {
        body = two_sentences(
            body, say<"executor">("It runs on {executor}, so each call reaches it as a task.",
                                  names[handler.executor]));
    }
    return {say<"name">("Handler {name}", names[handler.name]), body};
}

Explanation entry(const trace::EntryState& entry, trace::Standing standing, std::int64_t overhead,
                  const Names& names) {
    static constexpr auto standings = std::to_array<Words>(
        {"Flushed: it may be sent, and can no longer be cancelled.",
         "Unflushed: the socket will not see it until a flush.",
         "Not in the list: neither flushed_entry nor unflushed_entry leads to it."});
    const std::string title = say<"entry">("The entry of {entry}", names.entry(entry.id));
    const Words place = standings.at(static_cast<std::size_t>(standing));
    if (entry.cancelled) {
        return {title, two_sentences(place, say("It was cancelled, and holds nothing."))};
    }
    using Charge = Sentence<"size", "overhead", "charge", "counted">;
    constexpr Charge counted =
        "Its charge is {size:,} for the message + {overhead:,} for the entry = {charge:,}.";
    constexpr Charge miscounted =
        "Its charge is {size:,} for the message + {overhead:,} for the entry = {charge:,}; pending "
        "holds {counted:,} of that.";
    constexpr Sentence<"form", "size", "sent"> holds =
        "It holds a {form} of {size:byte|bytes}, of which {sent:,} are sent.";
    const std::string load = holds(form_name(entry.form), entry.total, entry.progress);
    const std::string charge = (entry.counted == entry.charge ? counted : miscounted)(
        entry.charge - overhead, overhead, entry.charge, entry.counted);
    return {title, two_sentences(place, two_sentences(load, charge))};
}

Explanation fold(std::int64_t entries, const std::string& first, const std::string& last) {
    if (entries == 1) {
        return {say("One more entry"),
                say<"entry">("{entry}, folded to fit. Netty sets no limit on the list's length.",
                             first)};
    }
    return {say<"count">("{count:,} more entries", entries),
            say<"first", "last">(
                "{first} to {last}, folded to fit. Netty sets no limit on the list's length.",
                first, last)};
}

Explanation pointer(Pointer pointer, const std::string& target, bool dangles) {
    static constexpr auto purposes = std::to_array<Words>(
        {"The first entry that may be sent. doWrite starts here.",
         "The first entry that waits for a flush. A flush moves this boundary and copies nothing.",
         "The last entry. A write links its entry after this one."});
    const auto index = static_cast<std::size_t>(pointer);
    const Words purpose = purposes.at(index);
    return {fmt::format("{} = {}", words::pointer_names.at(index), target),
            dangles ? two_sentences(purpose, say("It dangles: that entry has been recycled."))
                    : say(purpose)};
}

Explanation promise(trace::Id message, const std::string& outcome) {
    return {say<"message", "outcome">("The promise of {message}: {outcome}", message_name(message),
                                      outcome),
            say("A write's promise succeeds when the kernel has taken its last byte, and fails if "
                "that can no longer happen. It never says that the peer has read anything.")};
}

Explanation pending(const trace::ChannelState& channel, const trace::PendingParts& parts) {
    const std::int64_t total = channel.pending;
    std::int64_t explained = parts.flushed;
    for (const std::int64_t part : {parts.unflushed, parts.tasks, parts.unlinked}) {
        trace::add(explained, part);
    }
    if (!channel.known.has(trace::Aspect::counter) || explained != total) {
        return pending_against_mark(channel);
    }
    using Sum = Sentence<"flushed", "unflushed", "tasks", "unlinked", "total">;
    constexpr Sum linked =
        "{flushed:,} flushed + {unflushed:,} unflushed + {tasks:,} in tasks and handlers = "
        "{total:,}.";
    constexpr Sum with_unlinked =
        "{flushed:,} flushed + {unflushed:,} unflushed + {tasks:,} in tasks and handlers + "
        "{unlinked:,} "
        "unlinked = {total:,}.";
    return {say<"total">("Pending: {total:byte|bytes}", total),
            two_sentences(
                (parts.unlinked == 0 ? linked : with_unlinked)(parts.flushed, parts.unflushed,
                                                               parts.tasks, parts.unlinked, total),
                say("Each part includes its overheads. What the kernel holds does not count."))};
}

Explanation writability(const trace::ChannelState& channel) {
    if (!channel.known.has(trace::Aspect::writability)) {
        return not_recorded();
    }
    return {say<"answer">("isWritable() is {answer}", channel.writable() ? "true" : "false"),
            channel.detached ? say("The channel has let go of its buffer, and every write fails.")
                             : say("True while no unwritable bit is set. It is advice to the "
                                   "producer: a write is never refused or blocked because of it.")};
}

Explanation high_mark(std::int64_t mark) {
    return {say<"mark">("High water mark: {mark:byte|bytes}", mark),
            say("A charge that takes pending past this makes the channel unwritable.")};
}

Explanation low_mark(std::int64_t mark) {
    return {say<"mark">("Low water mark: {mark:byte|bytes}", mark),
            say("A refund that takes pending below this makes the channel writable again. The gap "
                "between the marks keeps it from flapping.")};
}

Explanation unwritable_bits(std::uint32_t bits) {
    return {
        say<"word">("The unwritable word: {word}", fmt::format("{:#010x}", bits)),
        say("Bit 0, at the bottom right, belongs to the water marks. Bits 1 to 31 are for "
            "handlers, such as a traffic shaper. The channel is writable only if all are clear.")};
}

Explanation spins(const trace::SocketState& socket) {
    return {socket.spins_used < 0 ? say("Spins: unknown")
                                  : say<"used", "count">("Spins: {used:,} of {count:,}",
                                                         socket.spins_used, socket.spin_count),
            say("The calls that took bytes in the latest doWrite. The spin count keeps one busy "
                "channel from holding up the others on its loop.")};
}

Explanation last_call(const trace::SocketState& socket) {
    std::string body =
        say("A gathering write passes the flushed buffers as slices of one system call, and the "
            "kernel takes as much as it has room for: the filled part of the bar.");
    if (socket.gather_limit > 0) {
        body = two_sentences(body, say<"limit">("Gathering stops at a limit that follows what the "
                                                "socket takes, now {limit:byte|bytes}.",
                                                socket.gather_limit));
    }
    return {say("The latest system call"), body};
}

Explanation op_write(bool is_set) {
    return {is_set ? say("OP_WRITE is set") : say("OP_WRITE is clear"),
            say("Set when the socket takes nothing. While it is set, flush() makes no system call; "
                "the selector resumes writing once there is room.")};
}

Explanation send_buffer(const trace::SocketState& socket) {
    return {say<"held", "capacity">("Send buffer: {held:,} of {capacity:byte|bytes}", socket.held,
                                    socket.capacity),
            say("The kernel's memory (SO_SNDBUF). Netty counts these bytes as written, and only "
                "the peer's reading makes room for more.")};
}

Explanation segment(const trace::Segment& segment) {
    return {say<"size", "message">("{size:byte|bytes} of {message}", segment.bytes,
                                   message_name(segment.message)),
            say("In the kernel's send buffer: written as far as Netty knows, and not yet read.")};
}

Explanation peer(const trace::SocketState& socket) {
    return {say("The peer"),
            say<"sent", "held">("The other end of the connection. The kernel has taken "
                                "{sent:byte|bytes} for it and still holds {held:,}.",
                                socket.sent, socket.held)};
}

}  // namespace highwater::text::about
