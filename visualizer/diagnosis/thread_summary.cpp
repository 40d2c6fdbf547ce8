#include "visualizer/diagnosis/thread_summary.hpp"

#include <utility>

namespace highwater::diagnosis {

std::optional<Vigil> ThreadSummaries::note(const Scene& scene) {
    using enum trace::EventKind;
    const trace::Event& event = scene.event;
    if (scene.is(task_started) || scene.is(lock_taken)) {
        threads_[event.thread].has_locked_in_task = scene.is(lock_taken);
    } else if (scene.is(socket_received)) {
        if (scene.before.thread(event.thread).reading != event.channel) {
            threads_[event.thread].read_round = scene.position;
        }
    } else if (const auto check = as<writability_checked>(event)) {
        threads_[event.thread].vigil =
            check->writable ? std::nullopt
                            : std::optional(Vigil{event.thread, event.channel, scene.position});
    } else if (scene.is(signal_sent)) {
        last_signals_[event.subject] = scene.position;
    } else if (const auto wait = as<wait_began>(event);
               wait && wait->cause == trace::WaitCause::signal) {
        if (std::optional<Vigil>& vigil = threads_[event.thread].vigil) {
            const std::size_t signalled = last_signals_[event.subject];
            vigil->signalled = signalled > vigil->checked ? signalled : 0;
            vigil->began = scene.position;
        }
    } else if (scene.is(wait_ended)) {
        std::optional<Vigil> vigil = std::exchange(threads_[event.thread].vigil, std::nullopt);
        if (vigil && vigil->signalled != 0 && !scene.before.thread(event.thread).is_signalled) {
            vigil->timed_out = true;
            return vigil;
        }
    }
    return std::nullopt;
}

bool ThreadSummaries::has_head_start(const Scene& scene) {
    const auto& task = scene.before.executor(scene.event.thread).running;
    const bool is_programs_own = task && task->message == 0;
    return is_programs_own && !threads_[scene.event.thread].has_locked_in_task;
}

std::optional<Vigil> ThreadSummaries::vigil_of(trace::NameId thread) const {
    const auto found = threads_.find(thread);
    if (found == threads_.end()) {
        return std::nullopt;
    }
    const std::optional<Vigil>& vigil = found->second.vigil;
    return vigil && vigil->began != 0 ? vigil : std::nullopt;
}

}  // namespace highwater::diagnosis
