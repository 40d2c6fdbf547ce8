#pragma once

#include <chrono>
#include <string>
#include <utility>

#include "visualizer/base/strings.hpp"
#include "visualizer/course/installation.hpp"
#include "visualizer/desktop/checker/process.hpp"
#include "visualizer/feedback/diagnosis.hpp"

namespace highwater::desktop {

/// Brings one target of the kit up to date. REQUIRES: the kit does not come ready-made.
inline Command kit_build(const course::Installation& installation, std::string target) {
    Command command{.arguments = installation.build_kit, .wall_time = std::chrono::minutes(30)};
    command.arguments.push_back(std::move(target));
    return command;
}

/// The start of what the step that failed has printed.
inline std::string failed_step_of(const Outcome& build) {
    return feedback::first_lines(after(build.output, "FAILED: ").value_or(build.output), 12);
}

}  // namespace highwater::desktop
