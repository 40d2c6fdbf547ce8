#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "highwater/loop/executor_group.hpp"
#include "highwater/net/event_loop.hpp"

namespace highwater::net {

/// Netty: NioEventLoopGroup. Several loops that share the channels between them. Thread-safe.
class EventLoopGroup {
public:
    /// At least one loop. They are named after `options.name`: "loop-1", "loop-2", and so on.
    explicit EventLoopGroup(std::size_t loops, const LoopOptions& options = {});
    /// As for each loop. A group for channels and one for their handlers may end in either order.
    ~EventLoopGroup();
    EventLoopGroup(const EventLoopGroup&) = delete;
    EventLoopGroup& operator=(const EventLoopGroup&) = delete;

    /// Each loop in turn.
    [[nodiscard]] EventLoop& next() { return static_cast<EventLoop&>(executors_.next()); }

    /// For ChannelPipeline::add_last, to run a handler on one of these threads.
    [[nodiscard]] EventExecutorGroup* executors() { return &executors_; }

    void shutdown();
    void await_termination();

private:
    std::vector<std::shared_ptr<EventLoop>> loops_;
    EventExecutorGroup executors_;
};

}  // namespace highwater::net
