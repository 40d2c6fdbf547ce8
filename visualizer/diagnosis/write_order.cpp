#include "visualizer/diagnosis/write_order.hpp"

namespace highwater::diagnosis {

void WriteOrder::note(const Scene& scene, bool has_head_start) {
    using enum trace::EventKind;
    const trace::Id message = scene.event.message;
    if (scene.is(write_called)) {
        on_their_way_[message] = {message, scene.event.thread, scene.position, 0, has_head_start};
        return;
    }
    if (!scene.is(task_queued) && !scene.is(entry_created) && !scene.is(promise_done)) {
        return;
    }
    const auto found = on_their_way_.find(message);
    if (found == on_their_way_.end()) {
        return;
    }
    Write& write = found->second;
    if (scene.is(task_queued)) {
        // Other tasks, such as a writability event, may be queued on its behalf.
        if (write.returned == 0 && scene.before.unqueued_tasks.contains(scene.event.subject)) {
            write.returned = scene.position;
        }
        return;
    }
    if (scene.is(entry_created)) {
        note_arrival(write, scene.position);
    }
    on_their_way_.erase(found);
}

// Two writes that both became tasks may be recorded in one order and queued in the other. Those
// calls overlapped, so only a write that took no task can be said to overtake.
void WriteOrder::note_arrival(const Write& write, std::size_t position) {
    if (write.returned == 0) {
        if (write.began > front_runner_.began) {
            front_runner_ = write;
            front_runner_arrived_ = position;
        }
    } else if (front_runner_.began > write.returned) {
        ++overtaken;
        if (!first || (first->later.has_head_start && !front_runner_.has_head_start)) {
            first = {write, front_runner_, front_runner_arrived_};
        }
    }
}

void WriteOrder::forget() {
    on_their_way_ = decltype(on_their_way_)();  // clear() would go through all its buckets.
    front_runner_ = {};
}

std::optional<std::size_t> WriteOrder::when_called(trace::Id message) const {
    const auto found = on_their_way_.find(message);
    return found != on_their_way_.end() ? std::optional(found->second.began) : std::nullopt;
}

}  // namespace highwater::diagnosis
