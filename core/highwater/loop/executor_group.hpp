// Which thread a handler runs on, if not the loop. Each change of thread repeats step 3.

#pragma once

#include <atomic>
#include <cstddef>
#include <memory>
#include <stdexcept>
#include <utility>
#include <vector>

#include "highwater/loop/event_executor.hpp"

namespace highwater {

/// Netty: EventExecutorGroup. Hands out its executors in turn, from any thread.
class EventExecutorGroup {
public:
    /// The members must outlive the channels that use them, unless `owner` keeps them alive.
    explicit EventExecutorGroup(std::vector<EventExecutor*> members,
                                std::shared_ptr<void> owner = nullptr)
        : members_(std::move(members)), owner_(std::move(owner)) {
        if (members_.empty()) {
            throw std::invalid_argument("a group needs at least one executor");
        }
    }

    [[nodiscard]] EventExecutor& next() { return *members_[turn_++ % members_.size()]; }

    /// Internal: a pipeline holds it, so that a group which ends first can still reject its tasks.
    [[nodiscard]] const std::shared_ptr<void>& owner() const { return owner_; }

private:
    std::vector<EventExecutor*> members_;
    std::shared_ptr<void> owner_;
    std::atomic<std::size_t> turn_{0};
};

}  // namespace highwater
