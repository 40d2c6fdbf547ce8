// The links of the chain along which a write travels, in step 2 of its journey.

#pragma once

#include <any>
#include <atomic>
#include <cstdint>
#include <memory>
#include <string>

#include "highwater/channel/handler_mask.hpp"
#include "highwater/channel/holdings.hpp"
#include "highwater/loop/keep_alive.hpp"

namespace highwater {

class ByteBufAllocator;
class Channel;
class EventExecutor;

/// Netty: ChannelHandlerContext. A handler's place in one pipeline, and its way of passing calls
/// on: outbound ones to the handlers before it, inbound ones to those after it.
///
/// Any thread may call it. If the next handler's executor is the calling thread, the call is
/// direct; otherwise it travels as a task. A context lives as long as its channel.
///
/// It still passes calls on after its handler is removed. Much later it may serve another handler
/// of the same type (see ContextStore), so hold on to it only in listeners, tasks and timers.
class ChannelHandlerContext {
public:
    [[nodiscard]] Channel& channel() const { return channel_; }
    [[nodiscard]] EventExecutor& executor() const { return executor_; }
    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] const ByteBufAllocator& allocator() const;

    /// A promise whose listeners run on this handler's executor.
    [[nodiscard]] Promise new_promise() const;

    /// A write whose promise is cancelled is dropped. A null message, or a promise that is null,
    /// done or another channel's, throws std::invalid_argument.
    void write(Ref<Message> message, const Promise& promise);
    void write_and_flush(Ref<Message> message, const Promise& promise);
    Promise write(Ref<Message> message);
    Promise write_and_flush(Ref<Message> message);
    void flush();
    /// It refuses the void promise too.
    void close(const Promise& promise);
    Promise close();

    void fire_channel_active();
    void fire_channel_inactive();
    void fire_channel_unregistered();
    void fire_channel_read(Ref<Message> message);
    void fire_channel_read_complete();
    void fire_channel_writability_changed();
    void fire_user_event_triggered(const std::any& event);
    void fire_exception_caught(const Cause& cause);

    /// Internal: a handler that keeps writes tells the trace of them here.
    [[nodiscard]] Holdings& holdings() { return holdings_; }

private:
    friend class Channel;
    friend class ChannelPipeline;
    friend class ContextStore;
    friend class ReadLoop;
    friend class WriteTask;

    enum class State : std::uint8_t {
        being_added,
        added,
        removed,
        released,  ///< Removed, and never to be called: the handler may be gone.
    };

    ChannelHandlerContext(Channel& channel, EventExecutor& executor, OperationMask operations);

    // Choosing the next handler: handler_context.cpp
    [[nodiscard]] ChannelHandlerContext& find_context(OperationMask wanted,
                                                      Operation operation) const;
    [[nodiscard]] bool takes_call(Operation operation) const;

    // context_outbound.cpp
    [[nodiscard]] bool accepts(const Promise& promise) const;
    [[gnu::cold, gnu::noinline]] void trace_new_write(Message& message, const Promise& promise,
                                                      bool flush) const;
    void dispatch_write(Ref<Message> message, const Promise& promise, bool flush);
    void invoke_write(Ref<Message> message, const Promise& promise, bool flush);
    [[gnu::cold, gnu::noinline]] void pass_write_by(Ref<Message> message, const Promise& promise,
                                                    bool flush);
    [[gnu::noinline]] void invoke_flush();
    void invoke_close(const Promise& promise);
    void read();

    // context_inbound.cpp
    template <typename Call>
    void fire(Operation operation, Call call);
    void handle_own_exception(const Cause& cause);

    Channel& channel_;
    EventExecutor& executor_;
    const OperationMask operations_;
    std::string name_;
    std::atomic<trace::Id> trace_id_{0};

    // Only `executor_` uses these, and it calls the handler under the lease.
    ChannelHandler* handler_ = nullptr;
    HandlerLease lease_;
    std::weak_ptr<std::shared_ptr<ChannelHandler>> leased_;  // What all its leases share.

    // The pipeline changes these under its lock, while calls read them on any thread. A removed
    // context keeps its links, so that a call which is on its way to it can go on.
    std::atomic<ChannelHandlerContext*> previous_{nullptr};
    std::atomic<ChannelHandlerContext*> next_{nullptr};
    std::atomic<State> state_{State::being_added};

    Holdings holdings_;
};

}  // namespace highwater
