#include "highwater/channel/channel.hpp"

#include <algorithm>
#include <limits>
#include <stdexcept>
#include <utility>

#include "highwater/channel/transport.hpp"

namespace highwater {
namespace {

using trace::EventKind;
using trace::SharedOperation;

ChannelOptions checked(ChannelOptions options) {
    if (options.release == nullptr || options.estimator == nullptr) {
        throw std::invalid_argument("a channel needs a release and an estimator");
    }
    if (options.write_spin_count < 1) {
        throw std::invalid_argument("the write spin count must be at least 1");
    }
    if (options.max_bytes_per_read < 1) {
        throw std::invalid_argument("the most bytes for one read must be at least 1");
    }
    // The largest int is the write loop's price for a full socket, and must exceed any count.
    options.write_spin_count =
        std::min(options.write_spin_count, std::numeric_limits<int>::max() - 1);
    return options;
}

}  // namespace

Channel::Channel(EventExecutor& loop, std::unique_ptr<Socket> socket, ChannelOptions options)
    : loop_(loop),
      options_(checked(std::move(options))),
      trace_id_(trace::next_id(trace::Series::channel)),
      void_promise_(Promise::make_void(loop, *this)),
      close_future_(loop, this),
      transport_(std::make_unique<Transport>(*this, std::move(socket))) {
    const trace::Frame frame("Channel::Channel", trace_about());
    trace::emit(EventKind::channel_opened, 0, {loop.name()}, release().entry_overhead,
                release().task_overhead);
    trace::emit(EventKind::spin_count_set, 0, options_.write_spin_count);
    set_water_marks(options_.water_marks);
    transport_->adopt_send_buffer_size();
    pipeline_ = std::make_unique<ChannelPipeline>(*this);
    static_cast<void>(close_future_.set_uncancellable());
}

Channel::~Channel() { void_promise_.disown(); }

void Channel::start() { transport_->start(); }

Promise Channel::write(Ref<Message> message) {
    Promise promise = new_promise();
    write_from_tail(std::move(message), promise, false);
    return promise;
}

void Channel::write(Ref<Message> message, const Promise& promise) {
    write_from_tail(std::move(message), promise, false);
}

Promise Channel::write_and_flush(Ref<Message> message) {
    Promise promise = new_promise();
    write_from_tail(std::move(message), promise, true);
    return promise;
}

void Channel::write_and_flush(Ref<Message> message, const Promise& promise) {
    write_from_tail(std::move(message), promise, true);
}

void Channel::write_from_tail(Ref<Message> message, const Promise& promise, bool flush) {
    const trace::Frame frame("Channel::write", trace_about());
    if (trace::enabled() && message) {
        message->set_trace_id(0);  // A new write, even of a message that was written before.
    }
    pipeline_->tail().dispatch_write(std::move(message), promise, flush);
}

void Channel::flush() {
    const trace::Frame frame("Channel::flush", trace_about());
    trace::emit(EventKind::flush_called);
    pipeline_->tail().flush();
}

Promise Channel::close() {
    const trace::Frame frame("Channel::close", trace_about());
    trace::emit(EventKind::close_called);
    return pipeline_->tail().close();
}

// It is the one outbound operation that no handler sees.
Promise Channel::shutdown_output() {
    const trace::Frame frame("Channel::shutdown_output", trace_about());
    trace::emit(EventKind::shutdown_called);
    Promise promise = new_promise();
    if (loop_.in_event_loop()) {
        transport_->shutdown_output(promise);
    } else {
        post_or_fail(loop_, "shutdown", promise,
                     [this, promise] { transport_->shutdown_output(promise); });
    }
    return promise;
}

void Channel::set_auto_read(bool on) {
    run_on_loop("auto-read", [this, on] { transport_->read_loop().set_auto_read(on); });
}

void Channel::read() {
    run_on_loop("read", [this] { transport_->read_loop().request_read(); });
}

void Channel::run_on_loop(std::string_view label, std::function<void()> work) {
    if (loop_.in_event_loop()) {
        work();
    } else {
        post(loop_, label, std::move(work));
    }
}

bool Channel::is_open(Caller caller) const {
    trace::switch_point(SharedOperation::read_state, trace_id_, caller);
    return transport_->is_open();
}

bool Channel::is_active(Caller caller) const {
    trace::switch_point(SharedOperation::read_state, trace_id_, caller);
    return transport_->is_active();
}

ChannelOutboundBuffer* Channel::outbound_buffer() const { return transport_->outbound_buffer(); }

bool Channel::is_writable(Caller caller) const {
    trace::switch_point(SharedOperation::read_writability, trace_id_, caller);
    const ChannelOutboundBuffer* buffer = outbound_buffer();
    return buffer != nullptr && buffer->is_writable();
}

ByteCount Channel::pending_bytes(Caller caller) const {
    trace::switch_point(SharedOperation::read_count, trace_id_, caller);
    const ChannelOutboundBuffer* buffer = outbound_buffer();
    return buffer != nullptr ? buffer->total_pending_write_bytes() : 0;
}

ByteCount Channel::bytes_before_unwritable() const {
    trace::switch_point(SharedOperation::read_count, trace_id_);
    const ChannelOutboundBuffer* buffer = outbound_buffer();
    return buffer != nullptr ? buffer->bytes_before_unwritable() : 0;
}

ByteCount Channel::bytes_before_writable() const {
    trace::switch_point(SharedOperation::read_count, trace_id_);
    const ChannelOutboundBuffer* buffer = outbound_buffer();
    return buffer != nullptr ? buffer->bytes_before_writable()
                             : std::numeric_limits<ByteCount>::max();
}

void Channel::set_user_defined_writability(int index, bool writable) {
    if (index < 1 || index > 31) {
        throw std::out_of_range("a user's writability bit must be from 1 to 31");
    }
    const trace::Frame frame("Channel::set_user_defined_writability", trace_about());
    if (ChannelOutboundBuffer* buffer = transport_->outbound_buffer()) {
        buffer->set_user_defined_writability(index, writable);
    }
}

void Channel::set_water_marks(WaterMarks marks) {
    if (marks.low < 0 || marks.low > marks.high) {
        throw std::invalid_argument("water marks must satisfy 0 <= low <= high");
    }
    const trace::Frame frame("Channel::set_water_marks", trace_about());
    marks_.store(marks, std::memory_order_relaxed);
    trace::emit(EventKind::marks_set, 0, marks.low, marks.high);
}

void Channel::set_send_buffer_size(ByteCount bytes) {
    if (!loop_.in_event_loop()) {
        throw std::logic_error("the send buffer size must be set on the channel's loop");
    }
    const trace::Frame frame("Channel::set_send_buffer_size", trace_about());
    transport_->socket().set_send_buffer_size(bytes);
    transport_->adopt_send_buffer_size();
}

// In Netty an estimate is an int, and a WriteTask keeps its sign bit for itself.
ByteCount Channel::estimate_size(Message& message) const {
    const ByteCount most = std::numeric_limits<std::int32_t>::max() - release().task_overhead;
    return std::clamp<ByteCount>(options_.estimator(message, release().unknown_message_size), 0,
                                 most);
}

bool Channel::post(EventExecutor& executor, std::string_view label, std::function<void()> work) {
    return executor.post(label, Submit::essential,
                         [self = Ref(*this), work = std::move(work)] { work(); });
}

void Channel::post_or_fail(EventExecutor& executor, std::string_view label, const Promise& promise,
                           std::function<void()> work) {
    if (!executor.post(label, Submit::waking,
                       [self = Ref(*this), work = std::move(work)] { work(); })) {
        promise.try_failure(executor.rejection());
    }
}

void Channel::void_promise_failed(const Cause& cause) {
    if (transport_->is_registered()) {
        pipeline_->head().fire_exception_caught(cause);
    }
}

}  // namespace highwater
