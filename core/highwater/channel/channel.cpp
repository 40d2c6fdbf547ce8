// Step 1 of a write's journey, and the place to start reading. "The port" is this code, a C++
// version of Netty's, and "Netty:" names a function's original.
//
// The write, which sends nothing:
//   1  Channel::write          channel.cpp             writer  makes a promise, starts at the tail
//   2  dispatch_write          context_outbound.cpp    writer  finds the next handler
//   3  WriteTask::submit       write_task_submit.cpp   writer  wraps the write, to change thread
//      EventLoop::offer        net/event_loop.cpp      writer  puts the task in the loop's queue
//      WriteTask::run          write_task.cpp          loop    step 2 again, as far as the head
//   4  Transport::write        transport.cpp           loop    takes only what a socket can send
//   5  add_message             outbound_list.cpp       loop    links an entry, and counts it
// The flush, which follows the same handlers:
//   6  Channel::flush          channel.cpp             writer  queues a task, and wakes the loop
//      Transport::flush        transport.cpp           loop    marks the entries as flushed
//   7  WriteLoop::do_write     write_loop.cpp          loop    gathers their bytes
//      TcpSocket::write        net/tcp_socket.cpp      loop    the system call
//      Transport::on_writable  transport.cpp           loop    step 7 again, after a full socket
//   8  finish_first_flushed    outbound_removal.cpp    loop    completes the promise
//      notify_listeners        loop/promise_state.cpp  loop    calls the writer back
// Or else:
//   9  Transport::close        transport_close.cpp     loop    fails all that is left
//
// Words:
//   charge, refund     To add to the pending bytes behind isWritable(), and to take off again.
//   channel.release()  Which version of Netty to follow (release.hpp): 4.2.7 unless told otherwise.
//   Promise            A handle. Copies share one outcome, and a const one can still be completed.
//
// C++, for a Java reader:
//   x.hpp and x.cpp    The first declares a class, with its contracts; the second has the bodies.
//   name_              A field. Constructors set theirs in the list after the colon.
//   T& and T*          References that own nothing. The first is never null; `&x` makes the second.
//   Ref<T>             A counted reference. A copy retains; reset(), or its block's end, releases.
//   std::move(x)       Hands x on, and leaves it empty.
//   std::exchange      getAndSet, but not atomic.
//   if (T* p = f())    Declares p, and goes in unless it is null.
//   ~T()               A destructor. A local's runs at the end of its block, like a `finally`.
//   [a, &b] { ... }    A lambda that copies `a` and refers to `b`.
//   [[...]], noexcept  Annotations for the compiler.
//   namespace { ... }  Private to the file.
//
// Two things can be skipped wherever they appear:
//   trace              Records events for the viewer, which draws the journey. A trace::Frame puts
//                      a name on the viewer's call stack until its block ends. A trace::Traced<T>
//                      field is a T that reports each assignment; its reset() zeroes it in silence.
//                      A TracedAtomic is Java's AtomicLong, doing the same.
//   lease, errand      Not locks: they keep objects alive, like a collector (loop/keep_alive.hpp).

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

std::atomic<std::uint64_t> last_channel_id{0};

ChannelOptions checked(ChannelOptions options) {
    check(options);
    // The write loop keeps the largest int for itself: see WriteLoop::socket_full.
    options.write_spin_count =
        std::min(options.write_spin_count, std::numeric_limits<int>::max() - 1);
    return options;
}

// A message that was written before would otherwise be drawn as that earlier write.
void trace_as_new_write(const Ref<Message>& message) {
    if (trace::enabled() && message) {
        message->set_trace_id(0);
    }
}

}  // namespace

// Netty: AbstractChannel.write. Any thread may call it. It returns at once, before anything is
// sent, so the promise is the only way to learn how the write ends.
Promise Channel::write(Ref<Message> message) {
    Promise promise = new_promise();
    write(std::move(message), promise);
    return promise;
}

// Netty: DefaultChannelPipeline.write. It starts at the tail, so every handler has its turn. Nobody
// asks whether the channel is writable. Next: context_outbound.cpp.
void Channel::write(Ref<Message> message, const Promise& promise) {
    const trace::Frame frame("Channel::write", trace_about());
    trace_as_new_write(message);
    pipeline_->tail().write(std::move(message), promise);
}

Promise Channel::write_and_flush(Ref<Message> message) {
    Promise promise = new_promise();
    write_and_flush(std::move(message), promise);
    return promise;
}

// Netty: AbstractChannel.writeAndFlush. From another thread, the two travel as one task.
void Channel::write_and_flush(Ref<Message> message, const Promise& promise) {
    const trace::Frame frame("Channel::write_and_flush", trace_about());
    trace_as_new_write(message);
    pipeline_->tail().write_and_flush(std::move(message), promise);
}

// Netty: AbstractChannel.flush. Step 6, from any thread. It takes the same road as that thread's
// writes, so it cannot overtake them. Next: ChannelHandlerContext::flush, in context_outbound.cpp.
void Channel::flush() {
    const trace::Frame frame("Channel::flush", trace_about());
    trace::emit(EventKind::flush_called);
    pipeline_->tail().flush();
}

// Netty: AbstractChannel.close. Step 9, from any thread, and by the same road again.
Promise Channel::close() {
    const trace::Frame frame("Channel::close", trace_about());
    trace::emit(EventKind::close_called);
    return pipeline_->tail().close();
}

// Netty: NioSocketChannel.shutdownOutput. No handler sees it, so it overtakes whatever they hold.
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

// On the loop. Netty makes a channel anywhere, and registers it with a loop afterwards.
Channel::Channel(EventExecutor& loop, std::unique_ptr<Socket> socket, ChannelOptions options)
    : loop_(loop),
      options_(checked(std::move(options))),
      id_(++last_channel_id),
      trace_id_(trace::next_id(trace::Series::channel)),
      void_promise_(Promise::make_void(loop, *this)),
      close_future_(loop, this),
      transport_(std::make_unique<Transport>(*this, std::move(socket))) {
    const trace::Frame frame("Channel::Channel", trace_about());
    if (trace::enabled()) {
        trace_opening();
    }
    set_water_marks(options_.water_marks);
    transport_->adopt_send_buffer_size();
    pipeline_ = std::make_unique<ChannelPipeline>(*this);
    static_cast<void>(close_future_.set_uncancellable());
}

Channel::~Channel() { void_promise_.disown(); }

void Channel::start() { transport_->start(); }

// Netty: DefaultChannelConfig.setAutoRead. Netty flips the flag on the calling thread. Here it is
// the loop's own.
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

bool Channel::has_ended() const { return !transport_->is_open() && !transport_->is_registered(); }

ChannelOutboundBuffer* Channel::outbound_buffer() const { return transport_->outbound_buffer(); }

// Netty: AbstractChannel.isWritable. One atomic read, on any thread. The answer can be out of date
// before the caller has used it.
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
    check(marks);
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

// On any thread. In Netty an estimate is an int, and a WriteTask keeps its sign bit for itself.
ByteCount Channel::estimate_size(Message& message) const {
    const ByteCount most = std::numeric_limits<std::int32_t>::max() - release().task_overhead;
    return std::clamp<ByteCount>(options_.estimator(message, release().unknown_message_size), 0,
                                 most);
}

bool Channel::post(EventExecutor& executor, std::string_view label, std::function<void()> work) {
    return executor.post(label, Submit::essential, as_task(executor, std::move(work)));
}

void Channel::post_or_run(EventExecutor& executor, std::string_view label,
                          std::function<void()> work) {
    executor.post_or_run(label, as_task(executor, std::move(work)));
}

// Netty: AbstractChannelHandlerContext.safeExecute. A rejection is not thrown at the caller.
// `post` makes a task of the lambda, and hands it to EventLoop::offer, like a WriteTask.
void Channel::post_or_fail(EventExecutor& executor, std::string_view label, const Promise& promise,
                           std::function<void()> work) {
    if (!executor.post(label, Submit::waking, as_task(executor, std::move(work)))) {
        promise.try_failure(executor.rejection());
    }
}

// In Java, a task keeps all that it uses alive by mentioning it. Here it is given the references.
std::function<void()> Channel::as_task(const EventExecutor& executor, std::function<void()> work) {
    return [errand = errand_to(executor), self = Ref(*this), work = std::move(work)] {
        const Errand::Scope on_errand(errand);
        work();
    };
}

// Netty: VoidChannelPromise.fireException0. Once the channel is unregistered, nobody is told. The
// event starts on the loop, whichever thread has failed the promise.
void Channel::void_promise_failed(const Cause& cause) {
    if (transport_->is_registered()) {
        run_on_loop("event", [this, cause] { pipeline_->head().fire_exception_caught(cause); });
    }
}

// For the trace alone: how the channel starts out.
void Channel::trace_opening() const {
    trace::emit(EventKind::channel_opened, 0, {loop_.name()}, release().entry_overhead,
                release().task_overhead);
    const Socket& socket = transport_->socket();
    const auto [local, remote] = socket.addresses();
    if (!options_.name.empty() || !local.empty() || !remote.empty()) {
        trace::emit(EventKind::channel_named, 0, {options_.name}, {local}, {remote});
    }
    const Socket::Input input = socket.input();
    if (input.capacity >= 0) {
        trace::emit(EventKind::receive_buffer_set, 0, input.capacity);
    }
    if (input.waiting < 0) {  // No event will tell of what the peer sends.
        trace::emit(EventKind::input_found, 0, 0, -1, -1);
    }
    if (!options_.auto_read) {
        trace::emit(EventKind::auto_read_set, 0, false);
    }
    trace::emit(EventKind::spin_count_set, 0, options_.write_spin_count);
}

}  // namespace highwater
