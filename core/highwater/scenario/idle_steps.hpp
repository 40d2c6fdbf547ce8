#pragma once

#include <map>
#include <optional>
#include <vector>

#include "highwater/channel/channel.hpp"
#include "highwater/scenario/scenario.hpp"
#include "highwater/trace/input_error.hpp"

namespace highwater::scenario {

/// Internal: watches a run for steps that can never have an effect. A step counts only if it is
/// idle each time that it is played. One that looks for work and finds none, such as `loop run`,
/// does not count.
class IdleSteps {
public:
    /// All three must outlive it. `promises` has a null one for each write with the void promise.
    IdleSteps(const Scenario& scenario, const Channel& channel,
              const std::vector<Promise>& promises)
        : scenario_(scenario), channel_(channel), promises_(promises) {}

    void before_step(const Step& step);
    /// For each round of the action of a thread or of an `on` line.
    void before_action(const Step& step);

    /// By rising line, once the run is over.
    [[nodiscard]] std::vector<LineNote> warnings() const;

private:
    /// Why a step does nothing; empty if it may do something.
    using Reason = text::Words;

    void judge(const Step& step, Reason reason);
    [[nodiscard]] std::optional<text::Fact> warning_for(const Step& step) const;
    [[nodiscard]] text::Fact why_it_never_fired(const Step& step, const Trigger& trigger) const;

    [[nodiscard]] Reason why_idle(Call call) const;
    [[nodiscard]] Reason why_idle(const Cancel& cancel) const;
    [[nodiscard]] Reason why_idle(const UserBit& bit) const;
    [[nodiscard]] Reason why_idle(const WaterMarks& marks) const;
    [[nodiscard]] static Reason why_idle(const Write& /*write*/) { return ""; }

    [[nodiscard]] bool has_handler(HandlerSpec::Kind kind) const;
    [[nodiscard]] const Promise* promise_of(std::int64_t message) const;

    const Scenario& scenario_;
    const Channel& channel_;
    const std::vector<Promise>& promises_;
    std::map<const Step*, Reason> verdicts_;
    /// The `on` lines that were reached, and whether their message was done by then.
    std::map<const Step*, bool> armed_too_late_;
    bool peer_has_reset_ = false;
};

}  // namespace highwater::scenario
