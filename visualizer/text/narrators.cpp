#include "visualizer/text/narrators.hpp"

#include "highwater/text/sentence.hpp"
#include "visualizer/text/numbers.hpp"
#include "visualizer/text/stage_words.hpp"

namespace highwater::text {

std::string Witness::thread() const {
    return event_.thread == 0 ? say("A thread") : names_[event_.thread];
}

// Threads

std::string ThreadNarrator::operator()(Fields<lock_wanted> /*wanted*/) const {
    const trace::NameId holder = after_.blocker_of(event_.thread);
    return holder == 0
               ? say<"thread">("{thread} is about to take the lock.", thread())
               : say<"thread", "holder">("{thread} waits for the lock, which {holder} holds.",
                                         thread(), names_[holder]);
}

std::string ThreadNarrator::operator()(Fields<lock_taken> /*taken*/) const {
    return say<"thread">("{thread} takes the lock.", thread());
}

std::string ThreadNarrator::operator()(Fields<lock_released> /*released*/) const {
    return say<"thread">("{thread} lets go of the lock.", thread());
}

std::string ThreadNarrator::operator()(Fields<wait_began> wait) const {
    // In the order of WaitCause.
    constexpr std::array<Sentence<"thread">, 4> waits{
        "{thread} begins to wait for a signal. Only one that is sent from now on can wake it.",
        "{thread} waits for a promise, and can do nothing else meanwhile.",
        "{thread} sleeps, and can do nothing else meanwhile.", "{thread} is blocked."};
    return waits.at(static_cast<std::size_t>(wait.cause))(thread());
}

std::string ThreadNarrator::operator()(Fields<wait_ended> /*ended*/) const {
    return say<"thread">("{thread} stops waiting.", thread());
}

std::string ThreadNarrator::operator()(Fields<signal_sent> signal) const {
    return signal.woken == 0
               ? say<"thread">("{thread} signals, but nobody is waiting. A signal is not kept.",
                               thread())
               : say<"thread", "woken">("{thread} signals, which wakes {woken}.", thread(),
                                        names_[signal.woken]);
}

std::string ThreadNarrator::operator()(Fields<writability_checked> check) const {
    constexpr Sentence<"thread"> yes = "{thread} asks whether the channel is writable, and it is.";
    constexpr Sentence<"thread"> no =
        "{thread} asks whether the channel is writable, and it is not.";
    return (check.writable ? yes : no)(thread());
}

std::string ThreadNarrator::operator()(Fields<thread_acted> act) const {
    return say<"thread", "act">("{thread} {act}.", thread(), names_[act.text]);
}

std::string ThreadNarrator::operator()(Fields<value_noted> note) const {
    return say<"name", "text">("In the program, {name}: {text}.", names_[note.name],
                               names_[note.text]);
}

std::string ThreadNarrator::operator()(Fields<thread_ended> /*ended*/) const {
    return say<"thread">("{thread} has finished.", thread());
}

std::string ThreadNarrator::operator()(Fields<time_passed> /*passed*/) const {
    return say<"time">("The clock reaches {time}, and nothing more has happened.",
                       duration_of_ns(after_.time_ns));
}

std::string ThreadNarrator::operator()(Fields<failure_noticed> /*noticed*/) const {
    return say<"thread", "message">("{thread} learns that the write of {message} has failed.",
                                    thread(), message_name(event_.message));
}

std::string ThreadNarrator::operator()(Fields<timer_set> timer) const {
    return say<"executor", "delay">("A timer is set on {executor}, to fire in {delay}.",
                                    names_[timer.executor], duration_of_us(timer.delay_us));
}

std::string ThreadNarrator::operator()(Fields<timer_fired> timer) const {
    return say<"executor">("A timer of {executor} is due.", names_[timer.executor]);
}

std::string ThreadNarrator::operator()(Fields<timer_cancelled> timer) const {
    return say<"executor">("A timer of {executor} is cancelled.", names_[timer.executor]);
}

// Memory

std::string MemoryNarrator::operator()(Fields<allocation_refused> refused) const {
    return say<"thread", "size">(
        "{thread} asks for {size:byte|bytes} of direct memory, and gets an OutOfDirectMemoryError.",
        thread(), refused.bytes);
}

std::string MemoryNarrator::operator()(Fields<memory_limit_set> limit) const {
    return limit.bytes < 0
               ? say("The limit on direct memory is unknown.")
               : say<"size">("Direct memory is limited to {size:byte|bytes}.", limit.bytes);
}

std::string MemoryNarrator::operator()(Fields<message_weighed> weighed) const {
    const std::string message = message_name(event_.message);
    return weighed.bytes < 0
               ? say<"message">("The task is to carry {message}, whose real size is unknown.",
                                message)
               : say<"message", "size">(
                     "The task is to carry {message}, which really holds {size:byte|bytes}.",
                     message, weighed.bytes);
}

std::string MemoryNarrator::operator()(Fields<handler_holds> holds) const {
    const std::string handler = names_.handler(event_.subject);
    if (holds.messages == 0) {
        return say<"handler">("{handler} holds no message now.", handler);
    }
    if (holds.bytes < 0) {
        return say<"handler", "count">(
            "{handler} now holds {count:message|messages}, whose size is unknown.", handler,
            holds.messages);
    }
    if (holds.counted < 0) {
        return say<"handler", "count", "size">(
            "{handler} now holds {count:message|messages} of {size:byte|bytes} in all.", handler,
            holds.messages, holds.bytes);
    }
    return say<"handler", "count", "size", "counted">(
        "{handler} now holds {count:message|messages} of {size:byte|bytes} in all. Netty counts "
        "{counted:,} for that.",
        handler, holds.messages, holds.bytes, holds.counted);
}

std::string MemoryNarrator::operator()(Fields<pool_stack_set> set) const {
    return say<"owner", "count">("The stack of {owner}'s pool holds {count:object|objects}.",
                                 names_[set.owner], set.objects);
}

std::string MemoryNarrator::operator()(Fields<pool_batch_set> set) const {
    return say<"owner", "count">("The batch of {owner}'s pool holds {count:object|objects}.",
                                 names_[set.owner], set.objects);
}

std::string MemoryNarrator::operator()(Fields<pool_queue_set> set) const {
    return say<"owner", "count">("The return queue of {owner}'s pool holds {count:object|objects}.",
                                 names_[set.owner], set.objects);
}

std::string MemoryNarrator::operator()(Fields<pool_filtered> verdict) const {
    constexpr Sentence<"type", "number"> kept =
        "The pool's ratio filter admits {type} #{number}, which may be reused from now on.";
    constexpr Sentence<"type", "number"> refused =
        "The pool's ratio filter turns {type} #{number} down: it will never be reused.";
    return (verdict.kept ? kept : refused)(names_[verdict.pool], event_.subject);
}

std::string MemoryNarrator::operator()(Fields<pool_queue_filtered> verdict) const {
    constexpr Sentence<"type", "number"> kept =
        "The return queue's own ratio filter lets {type} #{number} in.";
    constexpr Sentence<"type", "number"> refused =
        "The return queue's own ratio filter turns {type} #{number} down.";
    return (verdict.kept ? kept : refused)(names_[verdict.pool], event_.subject);
}

// The read side

std::string InputNarrator::operator()(Fields<channel_named> named) const {
    if (named.name == 0 && named.remote == 0 && named.local != 0) {
        return say<"number", "address">("Channel {number} is bound to {address}.", event_.channel,
                                        names_[named.local]);
    }
    return named.remote == 0 ? say<"number", "name">("Channel {number} is called \"{name}\".",
                                                     event_.channel, channel())
                             : say<"number", "peer">("Channel {number} is connected to {peer}.",
                                                     event_.channel, names_[named.remote]);
}

std::string InputNarrator::operator()(Fields<channel_listens> /*listens*/) const {
    return say<"channel">("\"{channel}\" listens for connections, and writes nothing itself.",
                          channel());
}

std::string InputNarrator::operator()(Fields<channel_accepted> accepted) const {
    return say<"channel", "listener">("\"{channel}\" was accepted by \"{listener}\".", channel(),
                                      names_.channel(accepted.listener));
}

std::string InputNarrator::operator()(Fields<peer_holds> peer) const {
    if (peer.bytes < 0) {
        return say("What the peer's receive buffer holds is unknown.");
    }
    return say<"size">("The peer's receive buffer holds {size:byte|bytes} that it has yet to read.",
                       peer.bytes);
}

std::string InputNarrator::operator()(Fields<receive_buffer_set> set) const {
    if (set.bytes < 0) {
        return say("The size of the kernel's receive buffer is unknown.");
    }
    return say<"size">("The kernel's receive buffer has room for {size:byte|bytes}.", set.bytes);
}

std::string InputNarrator::operator()(Fields<peer_sent> sent) const {
    if (sent.waiting > 0) {
        return say<"size", "channel", "waiting">(
            "The peer of \"{channel}\" has {size:byte|bytes} to send. The receive buffer is full, "
            "so {waiting:,} stay with the peer.",
            sent.bytes, channel(), sent.waiting);
    }
    return say<"size", "channel">("The peer of \"{channel}\" sends {size:byte|bytes}.", sent.bytes,
                                  channel());
}

std::string InputNarrator::operator()(Fields<socket_received> read) const {
    return say<"thread", "size", "channel">("{thread} reads {size:byte|bytes} on \"{channel}\".",
                                            thread(), read.bytes, channel());
}

std::string InputNarrator::operator()(Fields<auto_read_set> set) const {
    constexpr Sentence<"channel"> on =
        "Auto-read is on for \"{channel}\": the loop reads it again.";
    constexpr Sentence<"channel"> off =
        "Auto-read is off for \"{channel}\": what its peer sends now stays in the kernel.";
    return (set.on ? on : off)(channel());
}

// Checkpoints

std::string CheckpointNarrator::operator()(Fields<checkpoint_began> /*began*/) const {
    return say("The recorder looks at how things stand.");
}

std::string CheckpointNarrator::operator()(Fields<checkpoint_ended> /*ended*/) const {
    return say<"count">(
        "The recorder finds {count:channel|channels}. How things came to be so is not "
        "recorded.",
        after_.channels_found);
}

std::string CheckpointNarrator::operator()(Fields<channel_found> found) const {
    return say<"channel", "loop">("\"{channel}\" is found open, on {loop}.", channel(),
                                  names_[found.executor]);
}

std::string CheckpointNarrator::operator()(Fields<bytes_found> found) const {
    return say<"count", "place">("{count:further message is|further messages are} found: {place}.",
                                 found.messages,
                                 words::places.at(static_cast<std::size_t>(found.place)));
}

std::string CheckpointNarrator::operator()(Fields<loop_found> found) const {
    constexpr Sentence<"loop"> asleep = "{loop} is found asleep.";
    constexpr Sentence<"loop"> awake = "{loop} is found awake.";
    return (found.asleep ? asleep : awake)(names_[found.executor]);
}

std::string CheckpointNarrator::operator()(Fields<charge_found> found) const {
    return say<"size", "place">("Netty counts {size:byte|bytes} for what is found: {place}.",
                                found.bytes,
                                words::places.at(static_cast<std::size_t>(found.place)));
}

std::string CheckpointNarrator::operator()(Fields<holding_found> found) const {
    return say<"handler", "count", "name">("{handler} has {count:message|messages} in {name}.",
                                           names_.handler(event_.subject), found.messages,
                                           names_[found.name]);
}

std::string CheckpointNarrator::operator()(Fields<output_found> found) const {
    return say<"channel", "size">("\"{channel}\" has sent {size:byte|bytes} so far.", channel(),
                                  found.sent);
}

std::string CheckpointNarrator::operator()(Fields<input_found> found) const {
    if (found.received == 0 && found.held < 0) {
        return say<"channel">("What the peer of \"{channel}\" sends is seen only as it is read.",
                              channel());
    }
    return say<"channel", "size">("\"{channel}\" has read {size:byte|bytes} so far.", channel(),
                                  found.received);
}

std::string CheckpointNarrator::operator()(Fields<feeder_found> found) const {
    return say<"feeder", "channel">("What is read on \"{feeder}\" is written to \"{channel}\".",
                                    names_.channel(found.feeder), channel());
}

std::string CheckpointNarrator::operator()(Fields<thread_found> /*found*/) const {
    return say<"thread">("{thread} is found.", thread());
}

std::string CheckpointNarrator::operator()(Fields<pool_found> found) const {
    return say<"type", "thread">("The {type} pool of {thread} is counted.", names_[found.pool],
                                 thread());
}

std::string CheckpointNarrator::operator()(Fields<gap> lost) const {
    return lost.events < 0
               ? say("Some events were lost here. What they may have changed is unknown.")
               : say<"count">(
                     "{count:event was|events were} lost here. What they may have changed is "
                     "unknown.",
                     lost.events);
}

// Samples

std::string SampleNarrator::operator()(Fields<recorder_noted> noted) const {
    return names_[noted.text];
}

std::string SampleNarrator::operator()(Fields<writer_found> found) const {
    return say<"count", "channel">(
        "{count:sampled write|sampled writes} to \"{channel}\" came from this call stack.",
        found.writes, channel());
}

std::string SampleNarrator::operator()(Fields<backlog_found> found) const {
    return say<"channel", "count">("\"{channel}\" has {count:task|tasks} with no message.",
                                   channel(), found.tasks);
}

std::string SampleNarrator::operator()(Fields<files_found> found) const {
    return say<"count">("Among the entries {count:file region is|file regions are} found.",
                        found.messages);
}

std::string SampleNarrator::operator()(Fields<flushes_found> found) const {
    return say<"count">("So far, {count:flush has|flushes have} carried one small message.",
                        found.lone);
}

std::string SampleNarrator::operator()(Fields<replies_found> found) const {
    return say<"count", "channel">(
        "Reads have led to {count:write|writes} since \"{channel}\" became unwritable.",
        found.writes, channel());
}

std::string SampleNarrator::operator()(Fields<turns_found> found) const {
    return say<"loop", "count">("{loop} has taken {count:turn|turns}.", names_[found.executor],
                                found.turns);
}

}  // namespace highwater::text
