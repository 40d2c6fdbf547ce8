// Step 9, the other end of a write's journey: closing, and shutting down the output. Neither waits
// for anything to be sent. All of it is on the loop.

#include "highwater/channel/transport.hpp"

namespace highwater {

using trace::EventKind;

void Transport::close(const Promise& promise) {
    const Cause closed = closed_error();
    close(promise, closed, closed);
}

// Netty: AbstractUnsafe.close. The order is Netty's: whoever closed hears first, then the writes
// fail, and the handlers hear last. With no SO_LINGER here, a close never takes time.
void Transport::close(const Promise& promise, const Cause& flushed_cause,
                      const Cause& unflushed_cause) {
    if (!promise.set_uncancellable()) {
        return;
    }
    trace::switch_point(trace::SharedOperation::close);
    if (!open_.exchange(false)) {
        promise.try_success();
        return;
    }
    const trace::Frame frame("Transport::close", channel_.trace_about());
    const bool was_active = active_.exchange(false);
    // Detached first: from here on, whatever a listener writes fails at once.
    const bool had_buffer = detach_buffer();
    socket_->close();
    trace::emit(EventKind::socket_closed);
    write_loop_.socket_closed();
    channel_.close_future().try_success();
    promise.try_success();

    // No writability event fires. A thread that waits for one, waits for ever.
    if (had_buffer) {
        buffer_.fail_flushed(flushed_cause, Notify::never);
        buffer_.close(unflushed_cause);
    }
    if (in_write_loop_) {
        channel_.post_or_run(channel_.loop(), "finish close",
                             [this, was_active] { fire_inactive_and_deregister(was_active); });
    } else {
        fire_inactive_and_deregister(was_active);
    }
}

// Netty: fireChannelInactiveAndDeregister. It comes from a task, so that no handler hears
// "inactive" in the middle of another of its methods.
void Transport::fire_inactive_and_deregister(bool was_active) {
    const bool in_own_task = channel_.release().unregisters_in_own_task;
    channel_.post_or_run(channel_.loop(), "inactive", [this, was_active, in_own_task] {
        if (was_active) {
            channel_.pipeline().head().fire_channel_inactive();
        }
        if (!in_own_task) {
            deregister();
        }
    });
    if (in_own_task) {
        registered_ = false;
        channel_.post_or_run(channel_.loop(), "unregister", [this] { deregister(); });
    }
}

void Transport::deregister() {
    registered_ = false;
    channel_.pipeline().head().fire_channel_unregistered();
    channel_.pipeline().remove_all();
    registration_.reset();  // The task that called this still holds the channel.
}

void Transport::shutdown_output(const Promise& promise) { shutdown_output(promise, nullptr); }

// Netty: AbstractUnsafe.shutdownOutput. The channel stays open, and can still read.
void Transport::shutdown_output(const Promise& promise, const Cause& reason) {
    if (!promise.set_uncancellable()) {
        return;
    }
    const trace::Frame frame("Transport::shutdown_output", channel_.trace_about());
    if (!attached_) {
        promise.try_failure(closed_error());
        return;
    }
    if (!channel_.release().shutdown_detaches_buffer) {
        shut_down_socket(promise);
        return;
    }
    trace::switch_point(trace::SharedOperation::close);
    static_cast<void>(detach_buffer());
    write_loop_.stop_watching();
    shut_down_socket(promise);
    const Cause cause =
        make_error(ErrorKind::shutdown, "the channel's output is shut down", reason);
    buffer_.fail_flushed(cause, Notify::never);
    buffer_.close(cause);
    channel_.pipeline().head().fire_user_event_triggered(ChannelOutputShutdownEvent{});
}

void Transport::shut_down_socket(const Promise& promise) {
    try {
        if (!active_) {
            throw Error(ErrorKind::not_connected, "the channel is not connected yet");
        }
        socket_->shutdown_output();
        trace::emit(EventKind::output_shut_down);
        promise.try_success();
    } catch (...) {
        promise.try_failure(std::current_exception());
    }
}

void Transport::abandon() {
    attached_ = open_ = active_ = registered_ = false;
    buffer_.discard();
    channel_.pipeline().abandon();
    registration_.reset();
}

// False if it was detached before.
bool Transport::detach_buffer() {
    const bool was_attached = attached_.exchange(false);
    if (was_attached) {
        trace::emit(EventKind::buffer_detached);
    }
    return was_attached;
}

// Netty: newClosedChannelException. It carries the first error, which later writers never saw.
Cause Transport::closed_error() const {
    return make_error(ErrorKind::closed, "the channel is closed", close_reason_);
}

}  // namespace highwater
