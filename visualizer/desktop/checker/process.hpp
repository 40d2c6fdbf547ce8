#pragma once

#include <chrono>
#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "visualizer/feedback/outcome.hpp"

namespace highwater::desktop {

using feedback::Ending;
using feedback::Outcome;

struct Command {
    std::vector<std::string> arguments;    ///< No shell sees them.
    std::filesystem::path folder;          ///< Where it runs.
    std::vector<std::string> environment;  ///< "NAME=value", over this process's own.
    std::chrono::milliseconds wall_time = std::chrono::minutes(2);
    std::optional<std::chrono::seconds> cpu_time;
    /// Of each process. AddressSanitizer cannot start under such a limit, and has one of its own.
    std::optional<std::size_t> address_space_mib;
    std::function<void(std::string_view)> on_output = [](std::string_view) {};
};

inline constexpr std::size_t max_output_bytes = std::size_t{256} << 10;

/// Runs a command with no input, in a process group that is gone when this returns.
[[nodiscard]] Outcome run(const Command& command, const std::stop_token& stop = {});

}  // namespace highwater::desktop
