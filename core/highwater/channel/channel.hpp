// Where a write's journey starts. channel.cpp has the map: read that first.

#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <source_location>
#include <string_view>

#include "highwater/channel/channel_options.hpp"
#include "highwater/channel/pipeline.hpp"
#include "highwater/loop/event_executor.hpp"
#include "highwater/pool/cache_line.hpp"

namespace highwater {

class ChannelOutboundBuffer;
class Socket;
class Transport;

/// Netty: NioSocketChannel. One connection: a pipeline, an outbound buffer and a socket, all served
/// by one event loop. Any thread may call it, unless a method says otherwise.
///
/// A channel stays alive until it is closed, and after that while anyone holds a Ref to it.
class Channel final : public ReferenceCounted, public PromiseOwner {
public:
    /// Queues a message, and sends nothing. It never blocks, and the outbound buffer is never too
    /// full for it: staying within the water marks is up to the caller. See
    /// ChannelHandlerContext::write.
    [[gnu::flatten]] Promise write(Ref<Message> message);
    void write(Ref<Message> message, const Promise& promise);

    /// Lets all that was written so far go to the socket, as soon as that has room.
    void flush();

    Promise write_and_flush(Ref<Message> message);
    void write_and_flush(Ref<Message> message, const Promise& promise);

    /// Neither of these flushes or waits: what the kernel has not taken yet, fails.
    Promise close();
    Promise shutdown_output();

    /// Turning it off is back-pressure on the peer: its bytes pile up in the kernel, and then its
    /// own channel turns unwritable. From another thread, it takes effect when its task has run.
    void set_auto_read(bool on);
    /// With auto-read off, asks for one more channel_read.
    void read();

    [[nodiscard]] Promise new_promise() { return Promise(loop_, this); }
    [[nodiscard]] const Promise& void_promise() const { return void_promise_; }
    [[nodiscard]] const Promise& close_future() const { return close_future_; }

    // Leave `caller` to its default, which is the line that asks. Only the trace uses it.
    using Caller = std::source_location;

    [[nodiscard]] bool is_open(Caller caller = Caller::current()) const;
    [[nodiscard]] bool is_active(Caller caller = Caller::current()) const;

    /// Advice that it is fine to write more. False too once the channel or its output is closed.
    [[nodiscard]] bool is_writable(Caller caller = Caller::current()) const;
    /// What counts towards the water marks. Zero once the channel or its output is closed.
    [[nodiscard]] ByteCount pending_bytes(Caller caller = Caller::current()) const;
    [[nodiscard]] ByteCount bytes_before_unwritable() const;
    [[nodiscard]] ByteCount bytes_before_writable() const;

    /// Holds the channel unwritable for a reason of your own. `index` is from 1 to 31.
    void set_user_defined_writability(int index, bool writable);

    // Relaxed, for the options: each stands alone, and a late change does no harm.
    [[nodiscard]] WaterMarks water_marks() const { return marks_.load(std::memory_order_relaxed); }
    /// It takes effect when the pending count next changes.
    void set_water_marks(WaterMarks marks);
    /// Sets SO_SNDBUF, and with it the gather limit. REQUIRES: loop().in_event_loop().
    void set_send_buffer_size(ByteCount bytes);

    [[nodiscard]] ChannelPipeline& pipeline() const { return *pipeline_; }
    [[nodiscard]] EventExecutor& loop() const { return loop_; }
    [[nodiscard]] const ByteBufAllocator& allocator() const { return options_.allocator; }
    [[nodiscard]] const Release& release() const { return *options_.release; }

    // The rest is internal.

    /// Throws std::invalid_argument for bad options. Add the handlers, and then call start().
    Channel(EventExecutor& loop, std::unique_ptr<Socket> socket, ChannelOptions options);
    /// Registers with the loop, and fires channel_active if the socket is connected.
    /// REQUIRES: loop().in_event_loop().
    void start();

    /// Closed, and past the removal of its handlers. One that is added now is never removed.
    [[nodiscard]] bool has_ended() const;

    [[nodiscard]] const ChannelOptions& options() const { return options_; }
    [[nodiscard]] Transport& transport() const { return *transport_; }
    /// Null once the buffer is detached, by close or by shutdown_output.
    [[nodiscard]] ChannelOutboundBuffer* outbound_buffer() const;
    [[nodiscard]] ByteCount estimate_size(Message& message) const;

    /// Queues work that must not be lost, and keeps the channel alive for it. False only if the
    /// executor has shut down.
    bool post(EventExecutor& executor, std::string_view label, std::function<void()> work);
    /// The same for work that must be done even then: see EventExecutor::post_or_run.
    void post_or_run(EventExecutor& executor, std::string_view label, std::function<void()> work);
    /// The same for a caller's operation, whose promise fails if the executor rejects it.
    void post_or_fail(EventExecutor& executor, std::string_view label, const Promise& promise,
                      std::function<void()> work);

    /// What a task on `executor` must hold, so that it cannot outlive this channel's loop.
    [[nodiscard]] Errand errand_to(const EventExecutor& executor) const {
        return &executor == &loop_ ? Errand() : loop_.new_errand();
    }

    /// Netty: ChannelId. Channels are numbered as they are made, and no number is used twice.
    [[nodiscard]] std::uint64_t id() const { return id_; }

    [[nodiscard]] trace::Id trace_id() const { return trace_id_; }
    /// For a frame that concerns this channel and no particular write.
    [[nodiscard]] trace::About trace_about() const { return {trace_id_, trace::no_message}; }

private:
    ~Channel() override;

    [[nodiscard]] std::function<void()> as_task(const EventExecutor& executor,
                                                std::function<void()> work);
    void run_on_loop(std::string_view label, std::function<void()> work);
    void trace_opening() const;
    void void_promise_failed(const Cause& cause) override;

    // Every WriteTask changes the reference count, so what is only read starts a new cache line.
    alignas(cache_line_bytes) EventExecutor& loop_;
    const ChannelOptions options_;
    const std::uint64_t id_;
    const trace::Id trace_id_;
    std::atomic<WaterMarks> marks_;
    const Promise void_promise_;
    const Promise close_future_;
    const std::unique_ptr<Transport> transport_;
    std::unique_ptr<ChannelPipeline> pipeline_;
};

}  // namespace highwater
