#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "visualizer/course/classroom.hpp"
#include "visualizer/desktop/commands/exit_status.hpp"

namespace highwater::commands {

struct ExploreOptions {
    std::string name;  ///< Empty to list the programs.
    std::optional<std::string> replay;
    bool stop = false;
    int bound = 2;
    std::optional<std::uint32_t> seed;
    std::optional<std::int64_t> schedules;
    std::string netty;
    std::string output;
    std::string workspace{course::default_workspace};  ///< Only for the commands that it suggests.
};

ExitStatus run(const ExploreOptions& options);

}  // namespace highwater::commands
