// What crosses from one thread to another, in step 3 of the journey.

#pragma once

#include <atomic>
#include <memory>
#include <string_view>

#include "highwater/trace/emit.hpp"

namespace highwater {

/// A piece of work in an executor's queue (Netty: a Runnable).
class Task {
public:
    Task(const Task&) = delete;
    Task& operator=(const Task&) = delete;

    virtual void run() = 0;

    /// A word or two for the trace, such as "flush".
    [[nodiscard]] virtual std::string_view label() const = 0;

    /// The name of run() in the trace's call stack; null to leave it out.
    [[nodiscard]] virtual const char* frame_name() const { return nullptr; }

    struct Disposer {
        void operator()(Task* task) const noexcept { task->dispose(); }
    };

    std::atomic<Task*> next_in_queue{nullptr};
    trace::Id trace_id = 0;
    trace::About trace_about;

protected:
    Task() = default;
    virtual ~Task() = default;

    /// Ends the task's life, whether it ran or not. A pooled task goes back to its pool here.
    virtual void dispose() noexcept { delete this; }
};

/// The one owner of a task. When it goes out of scope, it calls dispose().
using TaskPtr = std::unique_ptr<Task, Task::Disposer>;

}  // namespace highwater
