#include "highwater/net/event_loop_group.hpp"

#include <string>

namespace highwater::net {
namespace {

using Loops = std::vector<std::shared_ptr<EventLoop>>;

Loops start_loops(std::size_t count, const LoopOptions& options) {
    Loops loops;
    for (std::size_t number = 1; number <= count; ++number) {
        LoopOptions numbered = options;
        numbered.name += "-" + std::to_string(number);
        loops.push_back(std::make_shared<EventLoop>(numbered));
        loops.back()->set_self(loops.back());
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
    : loops_(start_loops(loops, options)), executors_(executors_of(loops_)) {}

// All have ended before any is destroyed, since one loop may be handing work to another. One that a
// pipeline shares with another executor is destroyed with that pipeline.
EventLoopGroup::~EventLoopGroup() {
    shutdown();
    await_termination();
    for (const auto& loop : loops_) {
        loop->await_errands();
    }
}

void EventLoopGroup::shutdown() {
    for (const auto& loop : loops_) {
        loop->shutdown();
    }
}

void EventLoopGroup::await_termination() {
    for (const auto& loop : loops_) {
        loop->await_termination();
    }
}

}  // namespace highwater::net
