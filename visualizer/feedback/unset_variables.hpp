#pragma once

#include <optional>
#include <string>

#include "visualizer/feedback/slips.hpp"

namespace highwater::feedback {

/// Numbers, flags and pointers that are declared without a value. That is no fault until one is
/// read, so the slip stands only if the repaired file behaves differently.
struct UnsetVariables {
    Slip slip;
    std::string repaired_text;  ///< The learner's file, in which they start at zero as in Java.
};

[[nodiscard]] std::optional<UnsetVariables> unset_variables(const Evidence& evidence);

}  // namespace highwater::feedback
