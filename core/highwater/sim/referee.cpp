#include "highwater/sim/referee.hpp"

#include <fmt/core.h>

#include <stdexcept>
#include <utility>

#include "highwater/text/explorer_words.hpp"

namespace highwater::sim {
namespace {

using trace::EventKind;
using trace::SharedOperation;

constexpr auto actions = std::to_array<std::string_view>({
    words::asks_writable,
    words::asks_open,
    words::reads_count,
    words::updates_count,
    words::updates_word,
    words::queues_task,
    words::wakes_executor,
    words::closes_channel,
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
             words::still_busy.fact(scheduler_.threads()[scheduler_.running()].name, max_turns));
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
    std::vector<text::Fact> stuck;
    bool has_timeout = false;
    bool missed_signal = false;
    for (const Scheduler::Thread& thread : scheduler_.threads()) {
        if (thread.pending != nullptr && !thread.pending->is_idle) {
            stuck.push_back(words::thread_does.fact(thread.name, thread.pending->why_blocked()));
            has_timeout = has_timeout || thread.pending->has_timeout;
            missed_signal = missed_signal || thread.pending->missed_signal;
        }
    }
    if (stuck.empty()) {
        stage_.check_at_rest();
    } else if (has_timeout) {
        find(FindingKind::needs_timeout, words::only_the_clock.fact(stuck));
    } else if (missed_signal) {
        find(FindingKind::lost_wakeup, words::signal_was_missed.fact(stuck));
    } else {
        find(FindingKind::deadlock, words::nobody_can_run.fact(stuck));
    }
}

void Referee::find(FindingKind kind, const text::Fact& fact) {
    if (!outcome_.finding && !is_unwinding_) {
        outcome_.finding = Finding{kind, say(fact), fact};
    }
}

void Referee::pause(const PendingOperation& operation) {
    if (trace::enabled() && trace::switch_hook() == this) {
        scheduler_.pause(operation);
    } else if (operation.can_proceed && !operation.can_proceed()) {
        throw std::logic_error("only a thread of the running world can wait");
    }
}

void Referee::wait(trace::WaitCause cause, trace::Id condition, const PendingOperation& operation) {
    const std::source_location where =
        operation.where.line() != 0 ? operation.where : std::source_location::current();
    trace::emit(EventKind::wait_began, condition, cause, operation.has_timeout, {}, where);
    pause(operation);
    trace::emit(EventKind::wait_ended, condition, {}, {}, {}, where);
}

void Referee::before(SharedOperation operation, trace::Id channel, std::source_location where) {
    PendingOperation pending{.action = actions.at(static_cast<std::size_t>(operation)),
                             .where = where};
    if (operation == SharedOperation::read_writability) {
        pending.outcome = [this, channel] {
            return stage_.is_writable(channel) ? words::finds_writable : words::finds_unwritable;
        };
    }
    scheduler_.pause(pending);
    if (operation == SharedOperation::read_writability) {
        const trace::Frame frame("Channel::is_writable", {channel, trace::no_message});
        trace::emit(EventKind::writability_checked, 0, stage_.is_writable(channel), {}, {}, where);
    }
    if (operation == SharedOperation::read_writability ||
        operation == SharedOperation::read_count) {
        note_look();
    }
}

void Referee::await(const std::function<bool()>& is_done, bool has_timeout) {
    wait(trace::WaitCause::promise, 0,
         {.action = words::finds_promise_done,
          .can_proceed = is_done,
          .why_blocked = [] { return words::waits_for_promise; },
          .has_timeout = has_timeout});
}

}  // namespace highwater::sim
