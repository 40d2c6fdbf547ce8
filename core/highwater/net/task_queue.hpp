#pragma once

#include <atomic>

#include "highwater/loop/task.hpp"
#include "highwater/pool/cache_line.hpp"

namespace highwater::net {

/// Internal: an event loop's queue (Netty: an MPSC queue from JCTools). First in, first out, with
/// no lock and no allocation: the tasks are its links. Any thread may push; only the loop does
/// the rest.
///
///     head_ --> [ task ] --> [ task ] --> [ task ] <-- tail_
///
/// A push takes two steps. It moves `tail_`, which fixes its place in the order, and then links
/// the task before it. Between the two, the queue is not empty, yet pop() may find nothing.
class TaskQueue {
public:
    /// Takes the task, unless the queue is closed.
    [[nodiscard]] bool push(TaskPtr& task);

    /// The oldest task, or null.
    [[nodiscard]] TaskPtr pop();

    /// REQUIRES: it is not closed.
    [[nodiscard]] bool is_empty() const { return tail_.load() == nullptr; }

    /// Closes an empty queue and no other, so that every task that was taken will also run.
    [[nodiscard]] bool close_if_empty();

private:
    alignas(cache_line_bytes) std::atomic<Task*> head_{nullptr};
    alignas(cache_line_bytes) std::atomic<Task*> tail_{nullptr};
};

}  // namespace highwater::net
