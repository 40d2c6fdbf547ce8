#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "visualizer/course/classroom.hpp"
#include "visualizer/desktop/commands/exit_status.hpp"

namespace highwater::commands {

struct ShowOptions {
    std::string what;  ///< A file, a lesson or a program; empty for the first unfinished lesson.
    std::string workspace{course::default_workspace};
    std::string netty;
    std::optional<std::size_t> page;
    std::optional<std::string> replay;  ///< For one of the explorer's programs.
    bool text = false;
    bool diagnose = false;  ///< Starts on the Diagnose tab.

    std::optional<std::size_t> at;

    // For a picture.
    std::string png;
    std::optional<std::size_t> until;  ///< Makes it an animation.
    std::optional<double> seconds;     ///< How long that lasts.
    std::vector<std::string> parts;
    std::string size = "1600x900";
    bool stage_only = false;
    bool light = false;

    bool every_event = false;  ///< For `text`.
};

ExitStatus run(const ShowOptions& given);

}  // namespace highwater::commands
