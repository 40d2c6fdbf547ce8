#pragma once

#include <cstddef>
#include <functional>
#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

#include "visualizer/playback/run.hpp"

// Everything here throws a std::runtime_error that names the file and the cause.
namespace highwater::playback {

/// Hears how much of the work is done, from 0 to 1. It may throw to abandon the work.
using OnProgress = std::function<void(float)>;

struct ScenarioText {
    std::string file;  ///< For messages.
    std::string text;

    bool operator==(const ScenarioText&) const = default;
};

/// Anything that is not a trace is taken for a scenario.
[[nodiscard]] bool is_trace_file(const std::string& file);

[[nodiscard]] SharedRun load_trace(
    const std::string& file, const OnProgress& on_progress = [](float) {});

/// Without a byte-order mark or carriage returns, which an editor would show.
[[nodiscard]] ScenarioText load_scenario(const std::string& file);

[[nodiscard]] std::vector<std::string> release_names();

/// Only parses it.
void check(const ScenarioText& scenario, std::string_view release);

/// An empty `release` leaves the choice to the scenario.
[[nodiscard]] SharedRun record(const ScenarioText& scenario, std::string_view release = {});

/// A trace, or else a scenario, which is recorded. `release` must be empty for a trace.
[[nodiscard]] SharedRun load_run(const std::string& file, std::string_view release);

/// A failure leaves an earlier file of that name whole. A pipe or device is written through.
void save_file(const std::string& file, std::string_view bytes);
void save_file(const std::string& file, const std::function<void(std::ostream&)>& contents);

}  // namespace highwater::playback
