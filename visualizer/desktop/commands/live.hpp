#pragma once

#include <string>

#include "highwater/live/engine.hpp"
#include "visualizer/desktop/commands/exit_status.hpp"

namespace highwater::commands {

struct LiveOptions {
    live::Settings settings;
    bool has_write_rate = false;  ///< The window has a default of its own.
    ByteCount memory_cap = live::EngineOptions().memory_cap;
    bool text = false;

    // For the text.
    double seconds = 10;
    std::string output;
};

ExitStatus run(const LiveOptions& options);

}  // namespace highwater::commands
