#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

namespace highwater::course {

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

enum class Ending : std::uint8_t { exited, signalled, timed_out, cancelled, not_started };

inline constexpr std::size_t max_output_bytes = std::size_t{256} << 10;

struct Outcome {
    Ending ending = Ending::not_started;
    int code = 0;  ///< The exit status, the signal, or the errno that kept it from starting.
    /// Standard output and error together. Of a long one, the middle is left out.
    std::string output;

    [[nodiscard]] bool succeeded() const { return ending == Ending::exited && code == 0; }
};

/// Runs a command with no input, in a process group that is gone when this returns.
[[nodiscard]] Outcome run(const Command& command, const std::stop_token& stop = {});

}  // namespace highwater::course
