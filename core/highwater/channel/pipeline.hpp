#pragma once

#include <concepts>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "highwater/channel/handler_context.hpp"

namespace highwater {

class EventExecutorGroup;

/// Netty: ChannelPipeline. A channel's handlers, between two fixed ends:
///
///     socket <-- head <-- first ... last <-- tail <-- channel.write()       outbound
///                head --> first ... last --> tail                           inbound
///
/// So the handler that was added last is the first to see a write. Any thread may change the
/// pipeline. A handler is kept until the channel goes, so it must not hold a Ref to that channel.
class ChannelPipeline {
public:
    /// Names must be unique, or std::invalid_argument is thrown. A handler runs on the channel's
    /// loop, unless it is given a group: then on the one member that this channel uses.
    template <std::derived_from<ChannelHandler> H>
    ChannelHandlerContext& add_last(std::string name, std::shared_ptr<H> handler,
                                    EventExecutorGroup* group = nullptr) {
        return add(End::tail, std::move(name), handler, operations_of(handler), group);
    }
    template <std::derived_from<ChannelHandler> H>
    ChannelHandlerContext& add_first(std::string name, std::shared_ptr<H> handler,
                                     EventExecutorGroup* group = nullptr) {
        return add(End::head, std::move(name), handler, operations_of(handler), group);
    }

    /// False if there is no handler of that name.
    bool remove(std::string_view name);

    // The rest is internal.

    explicit ChannelPipeline(Channel& channel);

    /// Inbound events start here, and channel-level calls at the tail.
    [[nodiscard]] ChannelHandlerContext& head() const { return *head_; }
    [[nodiscard]] ChannelHandlerContext& tail() const { return *tail_; }

    /// Netty: destroy. Removes the handlers from tail to head, each on its own executor and after
    /// the events that are still on their way to it.
    void remove_all();

    /// Lets go of the handlers without calling them. Nothing may use the pipeline afterwards.
    void abandon();

private:
    enum class End : bool { head, tail };

    template <typename H>
    static OperationMask operations_of(const std::shared_ptr<H>& handler) {
        return handler ? implemented_operations(*handler) : 0;
    }

    ChannelHandlerContext& add(End end, std::string name, std::shared_ptr<ChannelHandler> handler,
                               OperationMask operations, EventExecutorGroup* group);
    ChannelHandlerContext& new_context(EventExecutor& executor, std::string name,
                                       std::shared_ptr<ChannelHandler> handler,
                                       OperationMask operations);
    [[nodiscard]] EventExecutor& executor_from(EventExecutorGroup* group);
    [[nodiscard]] ChannelHandlerContext* find(std::string_view name) const;
    void link_after(ChannelHandlerContext* previous, ChannelHandlerContext& context);
    bool unlink(ChannelHandlerContext& context);
    void call_handler_added(ChannelHandlerContext& context);
    void call_handler_removed(ChannelHandlerContext& context);
    void remove_all_up_from(ChannelHandlerContext* context);
    void remove_all_down_from(ChannelHandlerContext* context);

    Channel& channel_;
    ChannelHandlerContext* head_ = nullptr;
    ChannelHandlerContext* tail_ = nullptr;

    std::mutex mutex_;  // Guards all below, and changes to the links.
    std::vector<std::unique_ptr<ChannelHandlerContext>>
        contexts_;  // Tasks point at removed ones too.
    std::vector<std::pair<const EventExecutorGroup*, EventExecutor*>> chosen_executors_;
};

}  // namespace highwater
