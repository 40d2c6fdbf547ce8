// Beside the journey: what becomes of a handler and its context once they leave the pipeline. In
// Java, the collector decides.

#pragma once

#include <cstddef>
#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <tuple>
#include <typeindex>
#include <vector>

#include "highwater/channel/handler_context.hpp"

namespace highwater {

/// Internal: the owner of one pipeline's contexts and handlers. Thread-safe.
///
///  - A handler is freed once it is released and no HandlerLease on it is left.
///  - A context is never freed before its channel, since any thread may be passing through it. So
///    that a handler for each request does not fill the memory, old ones are used again.
class ContextStore {
public:
    ContextStore();
    ~ContextStore();
    ContextStore(const ContextStore&) = delete;
    ContextStore& operator=(const ContextStore&) = delete;

    /// A context that is being added, and is not linked yet.
    [[nodiscard]] ChannelHandlerContext& take(Channel& channel, EventExecutor& executor,
                                              std::string name,
                                              std::shared_ptr<ChannelHandler> handler,
                                              OperationMask operations);

    /// Gives up the context's own lease. REQUIRES: it is removed, and its handler is not running.
    void release(ChannelHandlerContext& context);

    /// Lets go of every handler, leased or not: one may hold the listener that holds its lease.
    void drop_handlers();

private:
    /// This many of a kind rest before one is used again, to let the calls on their way go by.
    static constexpr std::size_t resting = 256;

    /// A context is used again only for the same sort of handler on the same executor.
    using Kind = std::tuple<std::type_index, OperationMask, const EventExecutor*>;

    [[nodiscard]] ChannelHandlerContext* take_rested(const Kind& kind);

    std::mutex mutex_;  // Guards all below.
    std::vector<std::unique_ptr<ChannelHandlerContext>> contexts_;
    std::map<Kind, std::deque<ChannelHandlerContext*>> released_;  // Oldest first.
};

}  // namespace highwater
