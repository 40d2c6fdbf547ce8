// A WriteTask's way out of its pool, into a queue, and back.

#include <utility>

#include "highwater/channel/transport.hpp"
#include "highwater/channel/write_task.hpp"

namespace highwater {
namespace {

constinit Recycler<WriteTask> task_recycler("WriteTask", {}, /*traced=*/true);

}  // namespace

void WriteTask::submit(ChannelHandlerContext& caller, ChannelHandlerContext& target,
                       Ref<Message> message, const Promise& promise, bool flush) {
    const trace::Frame frame("WriteTask::submit");
    const Release& release = target.channel().release();
    WriteTask* task = task_recycler.get(release.recycler).release();
    TaskPtr owner(task);
    task->trace_id = trace::next_id(trace::Series::task);
    task->size_.reset(task->trace_id);
    task->channel_ = Ref(target.channel());
    task->context_ = release.task_repeats_dispatch ? &caller : &target;
    task->init(std::move(message), promise, flush);

    // Nothing can leave before a flush, so a plain write is no reason to wake the loop. A
    // handler's own executor always wakes, as in Netty, where it blocks on its queue.
    const bool is_lazy = !flush && &target.executor() == &target.channel().loop();
    if (!target.executor().offer(owner, is_lazy ? Submit::lazy : Submit::waking)) {
        task->cancel(target.executor().rejection());
    }
}

std::int32_t WriteTask::charge_for(Message& message) const {
    if (!channel_->options().charge_on_submit) {
        return 0;
    }
    return static_cast<std::int32_t>(channel_->estimate_size(message) +
                                     channel_->release().task_overhead);
}

void WriteTask::deliver(bool flush) {
    const trace::Frame frame("WriteTask::run");
    if (channel_->release().task_repeats_dispatch) {
        context_->dispatch_write(std::move(message_), promise_, flush);
    } else {
        context_->invoke_write(std::move(message_), promise_, flush);
    }
}

void WriteTask::fail_write(const Cause& cause) {
    fail_unbuffered_write(channel_->release(), std::move(message_), promise_, cause);
}

void WriteTask::dispose() noexcept {
    message_.reset();
    promise_ = {};
    channel_.reset();
    ObjectPool::give_back(*this);
}

}  // namespace highwater
