#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "visualizer/course/classroom.hpp"
#include "visualizer/desktop/commands/exit_status.hpp"

namespace highwater::commands {

struct IncidentOptions {
    std::string workspace{course::default_workspace};
    std::optional<std::uint32_t> seed;
    double seconds = 600;
};

/// Runs the learner's file as a service with clients of its own, and passes on what they report.
ExitStatus run(const IncidentOptions& options);

}  // namespace highwater::commands
