#include "visualizer/desktop/commands/agent.hpp"

#include <iostream>

#include "visualizer/desktop/jvm/agent.hpp"

namespace highwater::commands {

ExitStatus run(const AgentOptions& /*options*/) {
    std::cout << desktop::agent_jar().string() << '\n';
    return ExitStatus::ok;
}

}  // namespace highwater::commands
