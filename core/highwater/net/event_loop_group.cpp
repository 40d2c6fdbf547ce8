#include "highwater/net/event_loop_group.hpp"

#include <string>

namespace highwater::net {
namespace {

using Loops = std::vector<std::unique_ptr<EventLoop>>;

Loops start_loops(std::size_t count, const LoopOptions& options) {
    Loops loops;
    for (std::size_t number = 1; number <= count; ++number) {
        LoopOptions numbered = options;
        numbered.name += "-" + std::to_string(number);
        loops.push_back(std::make_unique<EventLoop>(numbered));
    }
    return loops;
}

std::vector<EventExecutor*> executors_of(const Loops& loops) {
    std::vector<EventExecutor*> executors;
    for (const auto& loop : loops) {
        executors.push_back(loop.get());
    }
    return executors;
}

}  // namespace

EventLoopGroup::EventLoopGroup(std::size_t loops, const LoopOptions& options)
    : loops_(std::make_shared<Loops>(start_loops(loops, options))),
      executors_(executors_of(*loops_), loops_) {}

// All have ended before any is destroyed, since one loop may be handing work to another. If
// pipelines still have handlers on them, they are destroyed with the last of those.
EventLoopGroup::~EventLoopGroup() {
    shutdown();
    await_termination();
    for (const auto& loop : *loops_) {
        loop->await_errands();
    }
}

void EventLoopGroup::shutdown() {
    for (const auto& loop : *loops_) {
        loop->shutdown();
    }
}

void EventLoopGroup::await_termination() {
    for (const auto& loop : *loops_) {
        loop->await_termination();
    }
}

}  // namespace highwater::net
