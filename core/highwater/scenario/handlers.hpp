#pragma once

#include <memory>
#include <string>

#include "highwater/channel/channel.hpp"
#include "highwater/channel/pending_write_queue.hpp"
#include "highwater/scenario/scenario.hpp"

// Internal: the handlers that a scenario's set-up lines name.
namespace highwater::scenario {

/// `handler queue`. It holds every write back, as a handler does during its handshake.
class QueueingHandler final : public ChannelHandler {
public:
    /// From any thread, once it has been added to this channel.
    void drain(Channel& channel);

    void handler_added(ChannelHandlerContext& context) override;
    void handler_removed(ChannelHandlerContext& context) override;
    void write(ChannelHandlerContext& context, Ref<Message> message,
               const Promise& promise) override;

private:
    void pass_all_on();

    ChannelHandlerContext* context_ = nullptr;
    EventExecutor* executor_ = nullptr;
    std::unique_ptr<PendingWriteQueue> queue_;
};

/// What the trace calls a handler of this kind.
[[nodiscard]] std::string_view handler_name(HandlerSpec::Kind kind);

/// Adds it last, and returns it if it is a queue. A null `group` means the loop.
std::shared_ptr<QueueingHandler> add_handler(ChannelPipeline& pipeline, const HandlerSpec& spec,
                                             const std::string& name, EventExecutorGroup* group);

}  // namespace highwater::scenario
