#pragma once

#include <array>
#include <functional>
#include <span>
#include <string>

#include "highwater/sim/outcome.hpp"
#include "highwater/sim/scheduler.hpp"
#include "highwater/trace/switch_point.hpp"

namespace highwater::sim {

/// Internal: follows one run of a World. It asks a strategy who takes each turn, writes the turns
/// down, and says what is wrong when no thread can go on.
class Referee final : public trace::SwitchHook {
public:
    /// Given the turn's number and the threads, names a thread that is ready, or nobody to stop.
    using Strategy = std::function<std::optional<ThreadIndex>(
        std::size_t turn, const Choice& choice, const std::deque<Scheduler::Thread>& threads)>;

    /// What it needs of the world.
    struct Stage {
        std::function<void(const std::string& caption)> begin_turn;
        /// False if no timer is left to wait for.
        std::function<bool()> advance_clock;
        std::function<void()> check_at_rest;
        std::function<bool(trace::Id channel)> is_writable;
    };

    /// A search leaves `on_stop` empty, and is spared all wording. Otherwise turns are described,
    /// and `on_stop` is called when the run stops, before the threads are unwound.
    Referee(Strategy strategy, std::function<void()> on_stop);

    void run(Stage stage);

    /// Outside the run, as while a program sets up, there is nobody to wait for.
    void pause(const PendingOperation& operation);
    /// A pause that the trace shows as a wait, for `condition` if it has one.
    void wait(trace::WaitCause cause, trace::Id condition, const PendingOperation& operation);
    void find(FindingKind kind, const text::Fact& fact);

    /// The running thread has just read shared state, which it may now act on.
    void note_look() { last_looks_.at(scheduler_.running()) = turn_number(); }
    [[nodiscard]] std::size_t last_look() const { return last_looks_.at(scheduler_.running()); }
    [[nodiscard]] std::size_t turn_number() const { return outcome_.turns.size(); }

    /// Whether what a thread does after letting go of a lock is a turn of its own. That shows up an
    /// access to plain data just outside the lock, at the price of more schedules.
    bool pauses_after_unlock = false;

    [[nodiscard]] Scheduler& scheduler() { return scheduler_; }
    [[nodiscard]] Outcome take_outcome() { return std::move(outcome_); }

    void before(trace::SharedOperation operation, trace::Id channel,
                std::source_location where) override;
    void await(const std::function<bool()>& is_done, bool has_timeout) override;

private:
    [[nodiscard]] std::optional<ThreadIndex> choose(Choice choice);
    void describe_turn(Turn& turn) const;
    void judge_standstill();

    Strategy strategy_;
    std::function<void()> on_stop_;
    Stage stage_;
    Scheduler scheduler_;
    Outcome outcome_;
    std::array<std::size_t, max_threads> last_looks_{};
    bool is_unwinding_ = false;
};

}  // namespace highwater::sim
