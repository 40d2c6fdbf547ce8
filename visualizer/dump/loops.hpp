#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "visualizer/dump/scales.hpp"
#include "visualizer/dump/stacks.hpp"

// An executor's queue, and what its thread is doing.
namespace highwater::dump {

/// What one channel has in task queues.
struct Queued {
    Charged messages;
    std::int64_t write_tasks = 0;
    std::int64_t others = 0;  ///< Tasks that carry no message, such as flushes.

    Queued& operator+=(const Queued& other);
};

struct TaskQueue {
    std::optional<std::int64_t> tasks;
    std::unordered_map<ObjectId, Queued> by_channel;
};

[[nodiscard]] TaskQueue task_queue_of(const Object& executor);

struct Activity {
    bool is_asleep = false;
    std::optional<trace::WaitCause> wait;  ///< For anything but work.
    bool is_timed = false;
    const JavaFrame* site = nullptr;  ///< The innermost frame of the service's own.
};

/// `netty` is the package of the executor's copy of Netty.
[[nodiscard]] Activity activity_of(const Object& thread, const std::vector<JavaFrame>& stack,
                                   std::string_view netty);

}  // namespace highwater::dump
