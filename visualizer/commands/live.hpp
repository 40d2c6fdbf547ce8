#pragma once

#include <string>

#include "highwater/live/engine.hpp"
#include "visualizer/commands/exit_status.hpp"

namespace highwater::commands {

struct LiveOptions {
    live::Settings settings;
    bool text = false;

    // For the text.
    double seconds = 10;
    std::string output;
    ByteCount memory_cap = live::EngineOptions().memory_cap;
};

ExitStatus run(const LiveOptions& options);

}  // namespace highwater::commands
