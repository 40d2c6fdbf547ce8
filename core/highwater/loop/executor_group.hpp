// Which thread a handler runs on, if not the loop. Each change of thread repeats step 3.

#pragma once

#include <atomic>
#include <cstddef>
#include <stdexcept>
#include <utility>
#include <vector>

#include "highwater/loop/event_executor.hpp"

namespace highwater {

/// Netty: EventExecutorGroup. Hands out its executors in turn, from any thread. It owns none.
class EventExecutorGroup {
public:
    explicit EventExecutorGroup(std::vector<EventExecutor*> members)
        : members_(std::move(members)) {
        if (members_.empty()) {
            throw std::invalid_argument("a group needs at least one executor");
        }
    }

    [[nodiscard]] EventExecutor& next() { return *members_[turn_++ % members_.size()]; }

private:
    std::vector<EventExecutor*> members_;
    std::atomic<std::size_t> turn_{0};
};

}  // namespace highwater
