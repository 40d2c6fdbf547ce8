#pragma once

#include "visualizer/desktop/commands/exit_status.hpp"

namespace highwater::commands {

struct AgentOptions {};

/// Prints the path of the agent's jar.
ExitStatus run(const AgentOptions& options);

}  // namespace highwater::commands
