#pragma once

#include "highwater/trace/fold.hpp"

namespace highwater::trace {

/// Internal: a channel of which no more is known than what never changes in `before`.
[[nodiscard]] ChannelState unknown_channel(const ChannelState& before, std::size_t gaps_seen);

/// Internal: folds one event into the channel that it names. An event that gives a whole value
/// makes its aspect known.
class ChannelFold {
    using enum EventKind;

public:
    ChannelFold(ChannelState& channel, const Event& event, Circumstances circumstances,
                Aspects recorded)
        : channel_(channel), event_(event), circumstances_(circumstances), recorded_(recorded) {}

    // Setting up

    void operator()(Fields<channel_opened> opened);
    void operator()(Fields<marks_set> marks);
    void operator()(Fields<channel_named> named);
    void operator()(Fields<channel_listens>) { channel_.identity.listens = true; }
    void operator()(Fields<channel_accepted> by) { channel_.identity.listener = by.listener; }

    // Checkpoints and gaps

    void operator()(Fields<channel_found> found);
    void operator()(Fields<gap>) { channel_ = unknown_channel(channel_, circumstances_.gaps); }
    void operator()(Fields<bytes_found> found);
    void operator()(Fields<charge_found> found);
    void operator()(Fields<output_found> found);
    void operator()(Fields<input_found> found);
    void operator()(Fields<feeder_found> found) { channel_.fed_by = found.feeder; }
    /// It hears only of a write that was in no queue that the trace lists.
    void operator()(Fields<task_started>) { take_unlisted(Place::tasks); }

    // The pipeline

    void operator()(Fields<write_called> call);
    void operator()(Fields<handler_added> added);
    void operator()(Fields<handler_removed> removed);
    void operator()(Fields<handler_entered> entered);
    void operator()(Fields<handler_holds> holds);

    template <EventKind Kind>
        requires OneOf<Kind, message_weighed, message_freed, promise_done>
    void operator()(Fields<Kind>) {
        note_write_moved_on();
    }

    // The outbound buffer

    void operator()(Fields<entry_created> created);
    void operator()(Fields<entry_next_set> next);
    void operator()(Fields<entry_progressed> progress);
    void operator()(Fields<entry_cancelled> cancelled);
    void operator()(Fields<entry_recycled> recycled);
    void operator()(Fields<flushed_entry_set> set);
    void operator()(Fields<unflushed_entry_set> set);
    void operator()(Fields<pending_changed> pending);
    void operator()(Fields<unwritable_changed> word);
    void operator()(Fields<buffer_detached> detached);
    void operator()(Fields<tail_entry_set> set) { channel_.tail_entry = set.new_value; }
    void operator()(Fields<flushed_count_set> set) { channel_.flushed_count = set.new_value; }

    // The socket

    template <EventKind Kind>
        requires OneOf<Kind, socket_sent, socket_sent_file>
    void operator()(Fields<Kind> call) {
        socket_.last_call = system_call_of(event_);
        if (call.taken > 0 && !circumstances_.in_checkpoint) {
            take_into_socket(call.taken);
        }
    }
    void operator()(Fields<op_write_set> set);
    void operator()(Fields<peer_read> read);
    void operator()(Fields<peer_holds> peer);
    void operator()(Fields<spin_count_set> set) { socket_.spin_count = set.count; }
    void operator()(Fields<send_buffer_set> set) { socket_.capacity = set.bytes; }
    void operator()(Fields<write_loop_began>) { socket_.spins_used = 0; }
    void operator()(Fields<gather_limit_set> set) { socket_.gather_limit = set.new_value; }
    void operator()(Fields<peer_reset>) { socket_.reset = true; }
    void operator()(Fields<output_shut_down>) { socket_.output_shut_down = true; }
    void operator()(Fields<socket_closed>) { socket_.closed = true; }

    // The read side

    void operator()(Fields<auto_read_set> set);
    void operator()(Fields<peer_sent> sent);
    void operator()(Fields<socket_received> read);
    void operator()(Fields<receive_buffer_set> set) { channel_.input.capacity = set.bytes; }

    /// These change nothing.
    template <EventKind Kind>
        requires OneOf<Kind, flush_called, close_called, shutdown_called, handler_skipped,
                       message_encoded, message_copied, listener_called, writability_fired,
                       flush_deferred, flush_forced, spins_left_set, distances_asked,
                       cancel_refused, writability_checked, holding_found, failure_noticed>
    void operator()(Fields<Kind>) {}

private:
    void settle_on(NameId loop, std::int64_t entry_overhead, std::int64_t task_overhead);
    /// One of the messages that a checkpoint gave only the sum of has left.
    void take_unlisted(Place place);
    void charge(std::int64_t change);
    void forget_what_is_not_recorded();
    EntryState* entry(Id id);
    HandlerState* handler(Id id);
    void note_write_moved_on();
    void take_into_socket(std::int64_t bytes);
    void accept(EntryState& entry, std::int64_t bytes);

    ChannelState& channel_;
    SocketState& socket_ = channel_.socket;
    const Event& event_;
    Circumstances circumstances_;
    Aspects recorded_;
};

}  // namespace highwater::trace
