#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "visualizer/feedback/overrides.hpp"
#include "visualizer/feedback/source.hpp"

// The habits of a Java programmer that go wrong in C++. Each is named only on evidence: the
// compiler's words, the learner's own line, or an experiment.
namespace highwater::feedback {

struct Slip {
    std::size_t line = 0;
    std::string repair;  ///< One sentence.
};

/// All that there is to go on.
struct Evidence {
    const Source& source;
    std::string_view compiler_output;
    std::vector<Hook> hooks;
};

/// The first that explains one of the compiler's errors.
[[nodiscard]] std::optional<Slip> slip_behind_errors(const Evidence& evidence);

/// One that compiles, and is wrong whatever the tests say.
[[nodiscard]] std::optional<Slip> certain_slip(const Evidence& evidence);

/// A variable that some path reads before it has a value, a conversion to a type that cannot
/// hold the largest number of the failed run, or a look at a variable that was moved.
[[nodiscard]] std::optional<Slip> possible_slip(const Evidence& evidence, std::int64_t largest);

}  // namespace highwater::feedback
