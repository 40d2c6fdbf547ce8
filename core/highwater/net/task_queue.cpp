// The crossing in step 3 of a write's journey: many writers push, and one loop pops.

#include "highwater/net/task_queue.hpp"

namespace highwater::net {
namespace {

/// The tail of a closed queue. Only its address is used.
class Closed final : public Task {
public:
    void run() override {}
    [[nodiscard]] std::string_view label() const override { return "closed"; }
} closed;

}  // namespace

bool TaskQueue::push(TaskPtr& task) {
    task->next_in_queue.store(nullptr, std::memory_order_relaxed);  // Nobody else has it yet.
    // Acquire: whoever finds the queue closed also sees all that the loop did.
    Task* previous = tail_.load(std::memory_order_acquire);
    do {
        if (previous == &closed) {
            return false;
        }
    } while (!tail_.compare_exchange_weak(previous, task.get()));
    // Release: the loop sees the task as this thread has filled it in.
    (previous != nullptr ? previous->next_in_queue : head_)
        .store(task.release(), std::memory_order_release);
    return true;
}

TaskPtr TaskQueue::pop() {
    Task* first = head_.load(std::memory_order_acquire);
    if (first == nullptr) {
        return nullptr;
    }
    // Relaxed, for the stores: a pusher writes `head_` only after it has seen an empty `tail_`.
    Task* second = first->next_in_queue.load(std::memory_order_acquire);
    head_.store(second, std::memory_order_relaxed);
    if (Task* last = first; second == nullptr && !tail_.compare_exchange_strong(last, nullptr)) {
        head_.store(first, std::memory_order_relaxed);  // A pusher is about to link to it.
        return nullptr;
    }
    return TaskPtr(first);
}

bool TaskQueue::close_if_empty() {
    Task* none = nullptr;
    return tail_.compare_exchange_strong(none, &closed);
}

}  // namespace highwater::net
