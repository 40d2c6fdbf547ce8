#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "visualizer/diagnosis/report.hpp"
#include "visualizer/diagnosis/summary.hpp"
#include "visualizer/text/diagnosis_words.hpp"
#include "visualizer/text/names.hpp"
#include "visualizer/text/numbers.hpp"
#include "visualizer/text/rule_words.hpp"

// A rule is a type with an `about`, and a `judge` for one or more of ChannelCase, LoopCase and
// ServiceCase. If it needs more than aspects, its `lacks` says what. diagnose.cpp lists the rules.
namespace highwater::diagnosis {

using trace::Aspect;

enum class Sight : std::uint8_t {
    one_look,  ///< A checkpoint is enough.
    samples,   ///< Several are.
    over_time,
};

struct About {
    std::string_view name;
    words::rule::Advice advice;
    int lesson;
    Sight sight;
    trace::Aspects needs;
};

struct Verdict {
    Severity severity = Severity::problem;
    std::size_t moment = 0;
    std::string summary;
    std::vector<Evidence> evidence;
    // Where the rule's usual ones do not fit:
    int lesson = 0;
    std::optional<words::rule::Advice> advice{};
};

using Judgement = std::optional<Verdict>;

struct ServiceCase {
    const Summary& run;
    const text::Names& names;
};

struct LoopCase : ServiceCase {
    trace::NameId loop;
    const Waiter& work;
};

struct ChannelCase : ServiceCase {
    trace::Id id;
    const ChannelSummary& channel;
    const trace::ChannelState& end;

    [[nodiscard]] const Reading& last() const { return channel.levels.latest(); }
    [[nodiscard]] LoopCase on_its_loop() const { return {*this, channel.loop, channel.work}; }
    /// At the end of the run, nothing that has begun could still change the channel.
    [[nodiscard]] bool is_at_rest() const;
};

[[nodiscard]] constexpr text::Words fact_in_words(Aspect aspect) {
    static_assert(words::report::facts.size() == trace::aspect_count);
    return words::report::facts.at(static_cast<std::size_t>(aspect));
}

[[nodiscard]] constexpr Severity problem_if(bool is_problem) {
    return is_problem ? Severity::problem : Severity::note;
}

/// What waits at each place, the count and the marks, as far as they are known.
[[nodiscard]] std::vector<Evidence> evidence_of(const Reading& reading,
                                                std::vector<Evidence> first = {});
[[nodiscard]] std::string in_words(const trace::Load& load);
/// "at least 3 kB", if some of it was never weighed.
[[nodiscard]] std::string weight_of(const trace::Load& load);

}  // namespace highwater::diagnosis
