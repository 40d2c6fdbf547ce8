#include "highwater/sim/referee.hpp"

#include <fmt/core.h>

#include <stdexcept>
#include <utility>

namespace highwater::sim {
namespace {

using trace::SharedOperation;

constexpr auto actions = std::to_array<std::string_view>({
    "asks whether the channel is writable",
    "asks whether the channel is still open",
    "reads the pending count",
    "updates the pending count",
    "updates the unwritable word",
    "queues a task",
    "wakes the executor",
    "closes the channel",
});

Lane lane_of(const Scheduler::Thread& thread) {
    Lane lane{.thread = thread.name};
    if (const PendingOperation* pending = thread.pending) {
        lane.status = thread.is_ready() ? Lane::Status::ready : Lane::Status::blocked;
        lane.is_idle = pending->is_idle;
        lane.action = pending->action;
        lane.why_blocked = thread.is_ready() ? "" : pending->why_blocked();
        lane.file = pending->where.file_name();
        lane.line = pending->where.line();
    }
    return lane;
}

}  // namespace

Referee::Referee(Strategy strategy, std::function<void()> on_stop)
    : strategy_(std::move(strategy)), on_stop_(std::move(on_stop)) {}

void Referee::run(Stage stage) {
    stage_ = std::move(stage);
    scheduler_.run([this](const Choice& choice) { return choose(choice); },
                   [this] {
                       for (const Scheduler::Thread& thread : scheduler_.threads()) {
                           outcome_.lanes.push_back(lane_of(thread));
                       }
                       if (on_stop_) {
                           on_stop_();
                       }
                       is_unwinding_ = true;
                   });
    // What the program checks next means something only if its threads came to their own end.
    is_unwinding_ = !outcome_.has_ended;
}

std::optional<ThreadIndex> Referee::choose(Choice choice) {
    while (choice.ready == 0 && !outcome_.finding && stage_.advance_clock()) {
        choice = scheduler_.choice();
    }
    if (choice.ready == 0) {
        judge_standstill();
    } else if (turn_number() == max_turns) {
        find(FindingKind::never_ends,
             fmt::format("{} is still busy after {} turns; a thread that spins keeps the others "
                         "from running",
                         scheduler_.threads()[scheduler_.running()].name, max_turns));
    }
    outcome_.has_ended = choice.ready == 0 || outcome_.finding;
    const std::optional<ThreadIndex> chosen =
        outcome_.has_ended ? std::nullopt : strategy_(turn_number(), choice, scheduler_.threads());
    if (chosen) {
        Turn& turn = outcome_.turns.emplace_back(Turn{.choice = choice, .thread = *chosen});
        if (on_stop_) {
            describe_turn(turn);
        }
    }
    return chosen;
}

void Referee::describe_turn(Turn& turn) const {
    const Scheduler::Thread& thread = scheduler_.threads()[turn.thread];
    turn.outcome = thread.pending->outcome ? thread.pending->outcome() : "";
    turn.left_behind = lane_of(scheduler_.threads()[scheduler_.running()]);
    stage_.begin_turn(fmt::format("{} {}", thread.name,
                                  turn.outcome.empty() ? thread.pending->action : turn.outcome));
}

void Referee::judge_standstill() {
    std::string stuck;
    bool has_timeout = false;
    bool missed_signal = false;
    for (const Scheduler::Thread& thread : scheduler_.threads()) {
        if (thread.pending != nullptr && !thread.pending->is_idle) {
            stuck += fmt::format("{}{} {}", stuck.empty() ? "" : "; ", thread.name,
                                 thread.pending->why_blocked());
            has_timeout = has_timeout || thread.pending->has_timeout;
            missed_signal = missed_signal || thread.pending->missed_signal;
        }
    }
    if (stuck.empty()) {
        stage_.check_at_rest();
    } else if (has_timeout) {
        find(FindingKind::needs_timeout, stuck + ", and only the clock can end that");
    } else if (missed_signal) {
        find(FindingKind::lost_wakeup,
             stuck + ", which came just before it began to wait and will not come again");
    } else {
        find(FindingKind::deadlock, stuck + ", and no thread can run");
    }
}

void Referee::find(FindingKind kind, std::string summary) {
    if (!outcome_.finding && !is_unwinding_) {
        outcome_.finding = Finding{kind, std::move(summary)};
    }
}

void Referee::pause(const PendingOperation& operation) {
    if (trace::enabled() && trace::switch_hook() == this) {
        scheduler_.pause(operation);
    } else if (operation.can_proceed && !operation.can_proceed()) {
        throw std::logic_error("only a thread of the running world can wait");
    }
}

void Referee::before(SharedOperation operation, trace::Id channel, std::source_location where) {
    PendingOperation pending{.action = actions.at(static_cast<std::size_t>(operation)),
                             .where = where};
    if (operation == SharedOperation::read_writability) {
        pending.outcome = [this, channel] {
            return stage_.is_writable(channel) ? "finds the channel writable"
                                               : "finds the channel unwritable";
        };
    }
    scheduler_.pause(pending);
    if (operation == SharedOperation::read_writability ||
        operation == SharedOperation::read_count) {
        note_look();
    }
}

void Referee::await(const std::function<bool()>& is_done, bool has_timeout) {
    scheduler_.pause({.action = "finds its promise done",
                      .can_proceed = is_done,
                      .why_blocked = [] { return "waits for a promise"; },
                      .has_timeout = has_timeout});
}

}  // namespace highwater::sim
