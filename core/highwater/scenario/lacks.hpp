#pragma once

#include <optional>

#include "highwater/scenario/scenario.hpp"
#include "highwater/text/fact.hpp"

// Internal: what a well-formed line needs, and the release or the set-up lines do not give. Each
// returns the fault, if there is one.
namespace highwater::scenario {

[[nodiscard]] std::optional<text::Fact> lack_in_release(const HandlerSpec& handler,
                                                        const Release& release);
[[nodiscard]] std::optional<text::Fact> lack_in_release(const Step& step, const Release& release);
/// For `show pool`.
[[nodiscard]] std::optional<text::Fact> lack_of_pools_in(const Release& release);

/// A channel or an executor that is not there.
[[nodiscard]] std::optional<text::Fact> lack_in_set_up(const Step& step, const Scenario& scenario);

}  // namespace highwater::scenario
