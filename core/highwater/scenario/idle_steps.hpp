#pragma once

#include <map>
#include <optional>
#include <set>
#include <vector>

#include "highwater/scenario/scenario.hpp"
#include "highwater/scenario/service.hpp"
#include "highwater/trace/input_error.hpp"

namespace highwater::scenario {

/// Internal: watches a run for steps that can never have an effect. A step counts only if it is
/// idle each time that it is played. One that looks for work and finds none, such as `loop run`,
/// does not count.
class IdleSteps {
public:
    /// All three must outlive it. `promises` has a null one for each write with the void promise.
    IdleSteps(const Scenario& scenario, const Service& service,
              const std::vector<Promise>& promises)
        : scenario_(scenario), service_(service), promises_(promises) {}

    void before_step(const Step& step);
    /// One of these is for each round, on each channel, of a thread's or a reaction's action.
    void before_action(const Step& step, int channel);
    void skipped(const Step& step, bool thread_is_waiting);
    void note_unheard(std::int64_t message) { unheard_.insert(message); }

    /// By rising line, once the run is over.
    [[nodiscard]] std::vector<LineNote> warnings() const;

private:
    /// Why a step does nothing; empty if it may do something.
    using Reason = text::Words;

    void judge(const Step& step, Reason reason);
    [[nodiscard]] std::optional<text::Fact> warning_for(const Step& step) const;
    [[nodiscard]] text::Fact why_it_never_fired(const Step& step, const Trigger& trigger) const;

    [[nodiscard]] Reason why_idle(const Step& step, int channel);
    [[nodiscard]] Reason why_idle_for(std::int64_t milliseconds) const;
    [[nodiscard]] Reason why_idle(Call call, const Channel& channel) const;
    [[nodiscard]] Reason why_idle(const Cancel& cancel, const Channel& channel) const;
    [[nodiscard]] static Reason why_idle(const UserBit& bit, const Channel& channel);
    [[nodiscard]] static Reason why_idle(const WaterMarks& marks, const Channel& channel);
    [[nodiscard]] static Reason why_idle(const Write& /*write*/, const Channel& /*channel*/) {
        return "";
    }

    [[nodiscard]] bool has_handler(HandlerSpec::Kind kind) const;
    [[nodiscard]] const Promise* promise_of(std::int64_t message) const;

    const Scenario& scenario_;
    const Service& service_;
    const std::vector<Promise>& promises_;
    std::map<const Step*, Reason> verdicts_;
    /// The `on` lines that were reached, and whether their message was done by then.
    std::map<const Step*, bool> armed_too_late_;
    std::set<std::int64_t> unheard_;
    std::set<int> reset_channels_;
};

}  // namespace highwater::scenario
