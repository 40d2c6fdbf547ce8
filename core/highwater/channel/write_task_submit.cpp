// Step 3 of a write's journey: the next handler runs on another thread, so the write is wrapped in
// a task. This file takes the task out of its pool, into a queue, and back.

#include <utility>

#include "highwater/channel/transport.hpp"
#include "highwater/channel/write_task.hpp"

namespace highwater {
namespace {

constinit Recycler<WriteTask> task_recycler("WriteTask", {}, /*traced=*/true);

}  // namespace

// Netty: WriteTask.newInstance and safeExecute. The last of the journey on the writer's thread.
// Next: init() in write_task.cpp, and then EventLoop::offer in net/event_loop.cpp.
void WriteTask::submit(ChannelHandlerContext& caller, ChannelHandlerContext& target,
                       Ref<Message> message, const Promise& promise, bool flush) {
    const trace::Frame frame("WriteTask::submit");
    Channel& channel = target.channel();
    EventExecutor& executor = target.executor();

    WriteTask* task = task_recycler.get(channel.release().recycler).detach();
    TaskPtr owner(task);  // It recycles the task on the way out, unless the executor takes it.
    task->trace_as_new(*message);
    task->errand_ = channel.errand_to(executor);
    task->channel_ = Ref(channel);
    task->context_ = channel.release().task_repeats_dispatch ? &caller : &target;
    {
        const trace::Frame in_init("WriteTask::init");
        task->init(std::move(message), promise, flush);
    }

    // Nothing can leave before a flush, so a plain write is no reason to wake the loop. A
    // handler's own executor always wakes, as in Netty, where it blocks on its queue.
    const bool is_lazy = !flush && &executor == &channel.loop();
    if (!executor.offer(owner, is_lazy ? Submit::lazy : Submit::waking)) {
        const trace::Frame in_cancel("WriteTask::cancel");
        task->cancel(executor.rejection());
    }
}

// No encoder has seen the message yet, so an object counts for a few bytes, however large it is.
std::int32_t WriteTask::charge_for(Message& message) const {
    if (!channel_->options().charge_on_submit) {
        return 0;
    }
    return static_cast<std::int32_t>(channel_->estimate_size(message) +
                                     channel_->release().task_overhead);
}

// On the target's thread, and back to context_outbound.cpp. 4.2 repeats all of step 2, which now
// finds the thread right. Older releases call the handler that they chose before the wait.
void WriteTask::deliver(bool flush) {
    const Errand::Scope on_errand(errand_);
    if (channel_->release().task_repeats_dispatch) {
        context_->dispatch_write(std::move(message_), promise_, flush);
    } else {
        context_->invoke_write(std::move(message_), promise_, flush);
    }
}

void WriteTask::fail_write(const Cause& cause) {
    fail_unbuffered_write(channel_->release(), std::move(message_), promise_, cause);
}

// Netty: WriteTask.recycle. After run() this is the target's thread, while the pool is the
// writer's. A pooled task must keep nothing alive.
void WriteTask::dispose() noexcept {
    message_.reset();
    promise_ = {};
    channel_.reset();
    errand_ = {};
    ObjectPool::give_back(*this);
}

void WriteTask::trace_as_new(Message& message) {
    trace_id = trace::next_id(trace::Series::task);
    size_.reset(trace_id);
    if (trace::enabled()) {
        trace::emit(trace::EventKind::message_weighed, trace_id, real_weight(message));
    }
}

}  // namespace highwater
