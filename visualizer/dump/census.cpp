#include "visualizer/dump/census.hpp"

#include <algorithm>

#include "visualizer/dump/java_values.hpp"

namespace highwater::dump {
// A loop holds the channels that are registered with it, so none of those can be dead.
Census::Census(Heap& heap) : queues(heap), heap_(heap) {
    heap.for_each(Sort::executor, [&](const Object& executor) {
        if (executor.id_in("thread") != 0) {
            loops[executor.id()].executor = executor;
        }
    });
    heap.for_each(Sort::write_task,
                  [&](const Object& task) { ++write_tasks_[owner_of(task["ctx"])]; });
    for (const Sort sort : {Sort::write_queue, Sort::byte_queue}) {
        heap.for_each(sort, [&](const Object& queue) {
            counted_queues_[charged_by(queue)].push_back(queue.id());
        });
    }
    heap.for_each(Sort::outbound_buffer,
                  [&](const Object& buffer) { buffers_[buffer.id_in("channel")] = buffer; });
    heap.for_each(Sort::channel, [&](const Object& channel) {
        if (channel.number("registered") > 0 &&
            channel.type()->ancestor(".embedded.EmbeddedChannel") == nullptr) {
            add_channel(channel.id());
        }
    });
    for (const auto& [id, buffer] : buffers_) {
        if (id != 0 && !heap.has(id) && buffer.number("totalPendingSize") > 0) {
            add_channel(id);
        }
    }
}

void Census::look() {
    for (auto& [id, loop] : loops) {
        const Object executor = loop.executor;
        loop.name.get(heap_, [&] { return text_in(executor["thread"]["name"]); });
        // One that has been closed may still have its bytes in tasks.
        for (const auto& [channel, queued] :
             loop.queue.get(heap_, [&] { return task_queue_of(executor); }).by_channel) {
            if (heap_.find(channel).is(Sort::channel)) {
                add_channel(channel);
            }
        }
    }
    for (auto& [id, channel] : channels) {
        look_at(id, channel);
    }
    for (auto& copy : copies) {
        copy.second.get(heap_, [&] { return copy_with(*copy.first, heap_); });
    }
    queues.weigh_all();
}

void Census::add_channel(ObjectId id) {
    if (channels.contains(id)) {
        return;
    }
    Channel& channel = channels[id];
    channel.object = heap_.find(id);
    const Object unsafe = channel.object["unsafe"];
    channel.is_detached = unsafe && unsafe.id_in("outboundBuffer") == 0;
    channel.buffer = channel.is_detached ? Object() : buffers_[id];
    channel.write_tasks = write_tasks_[id];
    channel.counted_queues = std::move(counted_queues_[id]);
}

void Census::look_at(ObjectId id, Channel& channel) {
    const bool is_unwritable = channel.buffer.number("unwritable").value_or(0) != 0;
    channel.settings.get(heap_, [&] { return settings_of(channel.object); });
    channel.entries.get(heap_, [&] { return entries_of(channel.buffer); });
    for (const Handler& handler :
         channel.handlers.get(heap_, [&] { return handlers_of(channel.object); })) {
        for (const Share& share : handler.shares) {
            std::ranges::for_each(share.queues,
                                  [&](ObjectId queue) { queues.meet(queue, id, is_unwritable); });
        }
    }
    std::ranges::for_each(channel.counted_queues,
                          [&](ObjectId queue) { queues.meet(queue, id, is_unwritable); });
    if (const Class* netty = netty_of(channel.object)) {
        copies.try_emplace(netty);
    }
}

}  // namespace highwater::dump
