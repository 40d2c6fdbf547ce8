#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "visualizer/course/checker.hpp"
#include "visualizer/feedback/outcome.hpp"
#include "visualizer/feedback/slips.hpp"

// Turns what compilers, linkers and sanitizers print into a sentence that a learner can act on.
namespace highwater::feedback {

struct Diagnosis {
    course::Verdict verdict = course::Verdict::cannot_check;
    std::string message;
    std::string details;
};

/// Nothing if a compiler can read the file.
[[nodiscard]] std::optional<Diagnosis> diagnose_encoding(const Source& source);
[[nodiscard]] Diagnosis diagnose_compiling(const Outcome& compiler, const Evidence& evidence);
[[nodiscard]] Diagnosis diagnose_linking(const Outcome& linker, const Source& source);

/// For a test that neither passed nor reported a failure.
[[nodiscard]] Diagnosis diagnose_sudden_end(const Outcome& test, const Source& source,
                                            const course::CheckLimits& limits);

/// At most `count` lines, the last of which says how many are left out. Long lines are cut.
[[nodiscard]] std::string first_lines(std::string_view text, std::size_t count);

}  // namespace highwater::feedback
