#include "highwater/scenario/handlers.hpp"

#include <array>
#include <utility>

#include "highwater/handler/channel_traffic_shaping_handler.hpp"
#include "highwater/handler/chunked_write_handler.hpp"
#include "highwater/handler/flush_consolidation_handler.hpp"
#include "highwater/handler/idle_state_handler.hpp"
#include "highwater/handler/write_timeout_handler.hpp"
#include "highwater/scenario/messages.hpp"
#include "highwater/text/scenario_words.hpp"

namespace highwater::scenario {
namespace {

/// The mistake of an override that forgets to call context.flush().
struct FlushSwallower final : ChannelHandler {
    void flush(ChannelHandlerContext& /*context*/) override {}
};

}  // namespace

void QueueingHandler::drain(Channel& channel) {
    if (executor_->in_event_loop()) {
        pass_all_on();
    } else {
        const trace::Frame frame("QueueingHandler::drain", channel.trace_about());
        channel.post_or_fail(*executor_, "drain", channel.void_promise(),
                             [this] { pass_all_on(); });
    }
}

void QueueingHandler::pass_all_on() {
    if (!queue_->is_empty()) {
        const trace::Frame frame("QueueingHandler::pass_all_on", context_->channel().trace_about());
        queue_->remove_and_write_all();
        context_->flush();
    }
}

void QueueingHandler::handler_added(ChannelHandlerContext& context) {
    context_ = &context;
    executor_ = &context.executor();
    queue_ = std::make_unique<PendingWriteQueue>(context);
}

void QueueingHandler::handler_removed(ChannelHandlerContext& /*context*/) {
    queue_->remove_and_fail_all(make_error(ErrorKind::closed, words::channel_is_closed));
}

void QueueingHandler::write(ChannelHandlerContext& /*context*/, Ref<Message> message,
                            const Promise& promise) {
    queue_->add(std::move(message), promise);
}

std::string_view handler_name(HandlerSpec::Kind kind) {
    static constexpr auto names =
        std::to_array<std::string_view>({"encoder", "consolidate", "chunked", "write-timeout",
                                         "idle", "shape", "queue", "swallow-flush"});
    return names.at(static_cast<std::size_t>(kind));
}

std::shared_ptr<QueueingHandler> add_handler(ChannelPipeline& pipeline, const HandlerSpec& spec,
                                             const std::string& name, EventExecutorGroup* group) {
    using enum HandlerSpec::Kind;
    // The pipeline learns from a handler's own type what it implements.
    const auto add = [&](auto handler) {
        pipeline.add_last(name, handler, group);
        return handler;
    };
    const std::chrono::milliseconds time(spec.threshold);
    switch (spec.kind) {
        case encoder: add(std::make_shared<Encoder>()); break;
        case consolidate:
            add(std::make_shared<FlushConsolidationHandler>(spec.threshold,
                                                            /*outside_reads=*/true));
            break;
        case chunked: add(std::make_shared<ChunkedWriteHandler>()); break;
        case write_timeout: add(std::make_shared<WriteTimeoutHandler>(time)); break;
        case idle:
            add(std::make_shared<IdleStateHandler>(IdleOptions{.writer_idle_time = time}));
            break;
        case shape:
            add(std::make_shared<ChannelTrafficShapingHandler>(
                TrafficOptions{.write_limit = spec.threshold}));
            break;
        case swallow_flush: add(std::make_shared<FlushSwallower>()); break;
        case queue: return add(std::make_shared<QueueingHandler>());
    }
    return nullptr;
}

}  // namespace highwater::scenario
