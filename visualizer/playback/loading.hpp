#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "highwater/scenario/scenario.hpp"
#include "highwater/trace/input_error.hpp"
#include "visualizer/playback/input_file.hpp"
#include "visualizer/playback/run.hpp"

// Everything here throws a std::runtime_error that names the file and the cause. For a file of the
// wrong sort, it says what that is and where to turn.
namespace highwater::playback {

/// Hears how much of the work is done, from 0 to 1. It may throw to abandon the work.
using OnProgress = std::function<void(float)>;

struct ScenarioText {
    std::string file;  ///< For messages.
    std::string text;

    bool operator==(const ScenarioText&) const = default;
};

/// Whether it is for load_trace() rather than load_scenario(), as a heap dump is too. It does not
/// look into a pipe.
[[nodiscard]] bool is_trace_file(const std::string& file);
/// The same, but a file that neither would take is refused here.
[[nodiscard]] bool is_trace_file(const InputFile& file);
[[nodiscard]] bool is_heap_dump(const std::string& file);

[[nodiscard]] SharedRun load_trace(
    const std::string& file, const OnProgress& on_progress = [](float) {});

/// Without a byte-order mark or carriage returns, which an editor would show.
[[nodiscard]] ScenarioText load_scenario(const std::string& file);
[[nodiscard]] ScenarioText load_scenario(InputFile& file);

[[nodiscard]] std::vector<std::string> release_names();

/// Plays it only for its errors and warnings.
std::vector<LineNote> check(const ScenarioText& scenario, std::string_view release);

/// An empty `release` leaves the choice to the scenario.
[[nodiscard]] SharedRun record(const ScenarioText& scenario, std::string_view release = {});

[[nodiscard]] SharedRun record(const scenario::Scenario& parsed, std::string text,
                               std::vector<LineNote>& warnings);

/// A trace, or else a scenario, which is recorded. `release` must be empty for a trace.
[[nodiscard]] SharedRun load_run(InputFile& file, std::string_view release,
                                 std::vector<LineNote>& warnings);

struct Recording {
    trace::Trace trace;
    std::string remark;  ///< As Run::remark().
};

/// The same without the indexes, for one who reads the events only once.
[[nodiscard]] Recording load_recording(
    InputFile& file, std::string_view release, std::vector<LineNote>& warnings,
    const OnProgress& on_progress = [](float) {});

}  // namespace highwater::playback
