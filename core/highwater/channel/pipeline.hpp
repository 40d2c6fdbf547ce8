// The road for step 2 of the journey. Writes only follow its links; this class changes them.

#pragma once

#include <concepts>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "highwater/channel/context_store.hpp"

namespace highwater {

class EventExecutorGroup;

/// Netty: ChannelPipeline. A channel's handlers, between two fixed ends:
///
///     socket <-- head <-- first ... last <-- tail <-- channel.write()       outbound
///                head --> first ... last --> tail                           inbound
///
/// So the handler that was added last is the first to see a write. Any thread may change the
/// pipeline. It keeps its handlers, so they must not hold a Ref to their channel. One that is
/// removed or replaced is let go once the listeners, tasks and timers that it started have ended.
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

    /// Puts a handler in another's place, and on its executor, with no moment between the two.
    /// What the old one writes or fires from handler_removed goes through the new one. Throws
    /// std::invalid_argument if there is no `old_name`, or another handler has `new_name`.
    template <std::derived_from<ChannelHandler> H>
    ChannelHandlerContext& replace(std::string_view old_name, std::string new_name,
                                   std::shared_ptr<H> handler) {
        return swap_in(old_name, std::move(new_name), handler, operations_of(handler));
    }

    // The rest is internal.

    explicit ChannelPipeline(Channel& channel);

    /// Inbound events start here, and channel-level calls at the tail.
    [[nodiscard]] ChannelHandlerContext& head() const { return *head_; }
    [[nodiscard]] ChannelHandlerContext& tail() const { return *tail_; }

    /// Netty: destroy. Removes the handlers from tail to head, each on its own executor and after
    /// the events that are still on their way to it.
    void remove_all();

    /// Lets go of the handlers without calling them. Nothing may use the pipeline afterwards.
    void abandon() { contexts_.drop_handlers(); }

private:
    enum class End : bool { head, tail };

    struct ChosenExecutor {
        const EventExecutorGroup* group;
        EventExecutor* executor;
        // Each of the two threads calls the other's executor, which may have ended.
        std::shared_ptr<void> kept_executor;
        std::shared_ptr<void> kept_loop;
    };

    template <typename H>
    static OperationMask operations_of(const std::shared_ptr<H>& handler) {
        return handler ? implemented_operations(*handler) : 0;
    }

    ChannelHandlerContext& add(End end, std::string name, std::shared_ptr<ChannelHandler> handler,
                               OperationMask operations, EventExecutorGroup* group);
    ChannelHandlerContext& swap_in(std::string_view old_name, std::string new_name,
                                   std::shared_ptr<ChannelHandler> handler,
                                   OperationMask operations);
    void check_newcomer(const std::string& name, const ChannelHandler* handler,
                        const ChannelHandlerContext* replaced) const;
    [[nodiscard]] EventExecutor& executor_from(EventExecutorGroup* group);
    [[nodiscard]] ChannelHandlerContext* find(std::string_view name) const;
    static void link_between(ChannelHandlerContext* previous, ChannelHandlerContext& context,
                             ChannelHandlerContext* next);
    bool unlink(ChannelHandlerContext& context);
    void call_handler_added(ChannelHandlerContext& context);
    void call_handler_removed(ChannelHandlerContext& context);
    void retire(ChannelHandlerContext& context);
    void remove_all_up_from(ChannelHandlerContext* context);
    void remove_all_down_from(ChannelHandlerContext* context);

    Channel& channel_;
    ChannelHandlerContext* head_ = nullptr;
    ChannelHandlerContext* tail_ = nullptr;

    std::mutex mutex_;  // Guards the choices, and changes to the links.
    std::vector<ChosenExecutor> chosen_executors_;
    ContextStore contexts_;
};

}  // namespace highwater
