#pragma once

#include <string>
#include <string_view>

#include "visualizer/diagnosis/report.hpp"

namespace highwater::diagnosis {

struct Miniature {
    std::string description;
    std::string steps;
};

/// A scenario of a few lines with the finding's fault, and with its channel's marks and message
/// size as far as a scenario can afford them. `netty` is the run's release, if that is known.
[[nodiscard]] Miniature miniature_of(const Report& report, const Finding& finding,
                                     std::string_view netty);

}  // namespace highwater::diagnosis
