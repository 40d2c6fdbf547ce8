#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "visualizer/playback/loading.hpp"

namespace highwater::desktop {

/// In a build tree, it is built if it is missing or out of date.
[[nodiscard]] std::filesystem::path agent_jar();

struct Visit {
    enum class Purpose : bool { sample, record };

    Purpose purpose = Purpose::sample;
    double seconds = 0;                 ///< Zero for the usual time.
    std::vector<std::string> channels;  ///< To record. With none, the agent chooses.
};

/// Has the agent look at a running JVM, and waits for its trace. Throws a std::runtime_error.
[[nodiscard]] playback::Recording visit_jvm(const std::string& process_id, const Visit& visit);

}  // namespace highwater::desktop
