#include "visualizer/diagnosis/loop_summary.hpp"

#include <algorithm>
#include <utility>

#include "visualizer/diagnosis/thresholds.hpp"

namespace highwater::diagnosis {
namespace {

bool is_long(const Holdup& holdup) { return holdup.duration_ns() >= threshold::long_wait_ns; }

/// The part of it that somebody who has waited since then has sat through.
Holdup seen_from(Holdup holdup, std::int64_t since_ns) {
    holdup.from_ns = std::max(holdup.from_ns, since_ns);
    return holdup;
}

}  // namespace

std::optional<std::int64_t> tasks_waiting(const trace::ExecutorState& executor) {
    return executor.unlisted < 0 ? std::nullopt
                                 : std::optional(std::ssize(executor.queue) + executor.unlisted);
}

// Those who wait look back when their turn comes, so the loop never has to go through them.

void Waiter::add_tasks(std::int64_t count, std::int64_t now_ns) {
    if (count > 0) {
        trace::add(tasks_, count);
        tasks_since_ns_ = tasks_since_ns_.value_or(now_ns);
    }
}

void Waiter::start_task(const LoopSummary& loop) {
    look_back(loop);
    tasks_ -= tasks_ > 0 ? 1 : 0;
    if (tasks_ == 0) {
        tasks_since_ns_.reset();
    }
}

void Waiter::need_selector(std::int64_t now_ns) {
    socket_since_ns_ = socket_since_ns_.value_or(now_ns);
}

void Waiter::get_selected(const LoopSummary& loop) {
    if (socket_since_ns_) {
        look_back(loop);
        socket_since_ns_.reset();
    }
}

void Waiter::forget() {
    tasks_ = 0;
    tasks_since_ns_ = socket_since_ns_ = std::nullopt;
}

void Waiter::resample(std::int64_t tasks, bool follows, const LoopSummary* loop,
                      std::int64_t now_ns) {
    if (!follows) {
        forget();
    }
    tasks_since_ns_ = tasks > 0 ? tasks_since_ns_ : std::nullopt;
    tasks_ = 0;
    add_tasks(tasks, now_ns);
    if (loop != nullptr) {
        look_back(*loop);
    }
}

void Waiter::finish(const LoopSummary& loop) {
    look_back(loop);
    for (const Trouble trouble : all_troubles) {
        const auto since = waiting_since(trouble);
        const auto& current = loop.current_[trouble];
        if (since && current && (!worst_[trouble] || is_long(seen_from(*current, *since)))) {
            worst_[trouble].emplace(seen_from(*current, *since)).lasts = true;
        }
    }
}

std::optional<std::int64_t> Waiter::waiting_since(Trouble trouble) const {
    if (trouble != Trouble::blocked || !socket_since_ns_) {
        return tasks_since_ns_;
    }
    return std::min(*socket_since_ns_, tasks_since_ns_.value_or(*socket_since_ns_));
}

void Waiter::look_back(const LoopSummary& loop) {
    for (const Trouble trouble : all_troubles) {
        const auto since = waiting_since(trouble);
        std::optional<Holdup>& worst = worst_[trouble];
        for (const auto* each : {&loop.latest_long_[trouble], &loop.current_[trouble]}) {
            if (const std::optional<Holdup>& holdup = *each; since && holdup) {
                const Holdup seen = seen_from(*holdup, *since);
                if (is_long(seen) && (!worst || seen.duration_ns() > worst->duration_ns())) {
                    worst = seen;
                }
            }
        }
    }
}

void LoopSummary::pass_time(const trace::Snapshot& state, std::size_t position,
                            std::int64_t now_ns) {
    for (std::optional<Holdup>& holdup : current_.values) {
        if (holdup && now_ns > holdup->to_ns &&
            (is_sampled_ || state.recorded.has(trace::Aspect::tasks))) {
            holdup->to_ns = now_ns;
            describe(*holdup, state, position);
        }
    }
}

void LoopSummary::describe(Holdup& holdup, const trace::Snapshot& state,
                           std::size_t position) const {
    const trace::ExecutorState& loop = state.executor(name_);
    const trace::ThreadState& thread = state.thread(name_);
    const bool is_waiting = thread.wait || thread.wanted_lock != 0;
    // A real thread that was seen to wait runs a little afterwards, which is not the point.
    if (holdup.occupation == Occupation::waiting && !is_waiting) {
        return;
    }
    if (const std::int64_t tasks = tasks_waiting(loop).value_or(0); tasks >= holdup.tasks) {
        holdup.tasks = tasks;
        holdup.position = position;
    }
    holdup.task_label = loop.running ? loop.running->label : 0;
    holdup.place = sighting_.place;
    if (is_waiting) {
        holdup.occupation = Occupation::waiting;
    } else if (loop.running) {
        holdup.occupation = Occupation::in_task;
    } else if (is_real_ || thread.reading != 0) {
        holdup.occupation = Occupation::in_handler;
    }
}

void LoopSummary::settle(const trace::Snapshot& state, bool has_moved_on, std::int64_t now_ns) {
    const trace::ExecutorState& loop = state.executor(name_);
    const std::optional<std::int64_t> tasks = tasks_waiting(loop);
    const auto set = [&](Trouble trouble, bool holds) {
        if (!holds) {
            end(trouble);
        } else if (!current_[trouble]) {
            current_[trouble] = Holdup{.from_ns = now_ns, .to_ns = now_ns};
        }
    };
    if (has_moved_on) {
        end(Trouble::blocked);
        sighting_.place = {};
    }
    set(Trouble::blocked, !loop.asleep && state.executors.contains(name_));
    set(Trouble::crowded, tasks >= threshold::many_tasks);
    set(Trouble::dozing, loop.asleep && tasks > 0);
}

void LoopSummary::end(Trouble trouble) {
    std::optional<Holdup>& holdup = current_[trouble];
    if (holdup && is_long(*holdup)) {
        latest_long_[trouble] = holdup;
        if (trouble == Trouble::blocked) {
            const Clocks left = clocks(holdup->to_ns);
            blocked_ns_ = left.wall_ns - left.unblocked_ns;
            absent_ns_ = left.wall_ns - left.attended_ns;
        }
    }
    holdup.reset();
}

void LoopSummary::adopt(const trace::Snapshot& state, const LoopSighting& sighting) {
    const std::int64_t now_ns = state.time_ns;
    const bool follows = is_sampled_ && sighting.sample == sighting_.sample + 1;
    const bool has_stood = follows && sighting.turns && sighting.turns == sighting_.turns;
    const bool is_waiting = state.thread(name_).wait.has_value();
    // Many short waits starve a loop as one long one does.
    const bool keeps_waiting = std::exchange(was_waiting_, is_waiting) && is_waiting && follows;
    gaps_seen_ = state.gaps;
    sighting_ = sighting;
    is_seen_to_run_ = follows && sighting.turns && !has_stood;
    for (const auto& [trouble, lasts] :
         {std::pair(Trouble::blocked, has_stood || keeps_waiting),
          std::pair(Trouble::crowded, follows), std::pair(Trouble::dozing, has_stood)}) {
        if (!lasts) {
            end(trouble);
        }
    }
    settle(state, false, now_ns);
    if (is_sampled_) {
        pass_time(state, sighting.position, now_ns);
    }
    const std::int64_t tasks = tasks_waiting(state.executor(name_)).value_or(0);
    all_work.resample(tasks, follows, this, now_ns);
    // A look at a real service does not show whether its sockets have input.
    if (sighting.place.frame != 0 && state.recorded == trace::Aspects{}) {
        all_work.need_selector(now_ns);
    }
}

void LoopSummary::finish(const trace::Snapshot& state, std::size_t position, std::int64_t now_ns) {
    pass_time(state, position, now_ns);
    for (std::optional<Holdup>& holdup : current_.values) {
        if (holdup) {
            describe(*holdup, state, position);
        }
    }
    all_work.finish(*this);
}

Clocks LoopSummary::clocks(std::int64_t now_ns) const {
    Clocks clocks{now_ns, now_ns - blocked_ns_, now_ns - absent_ns_};
    // A busy loop is never idle, so only the long holdups count.
    if (const auto& holdup = current_[Trouble::blocked]; holdup && is_long(*holdup)) {
        clocks.attended_ns -= holdup->duration_ns();
        clocks.unblocked_ns -=
            holdup->occupation == Occupation::not_run ? 0 : holdup->duration_ns();
    }
    return clocks;
}

}  // namespace highwater::diagnosis
