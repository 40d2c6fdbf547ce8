#pragma once

#include <string>

#include "visualizer/desktop/jvm/agent.hpp"
#include "visualizer/playback/loading.hpp"

namespace highwater::commands {

/// What `diagnose` and `record` look at: a scenario, a trace, a heap dump or a running JVM.
struct Source {
    std::string name;
    std::string netty;     ///< For a scenario.
    desktop::Visit visit;  ///< For a JVM.
};

/// It prints a scenario's warnings, and a dump's progress.
[[nodiscard]] playback::Recording load(const Source& source);

}  // namespace highwater::commands
