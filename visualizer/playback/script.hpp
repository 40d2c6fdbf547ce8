#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "visualizer/playback/loading.hpp"

// Edits to a scenario's text that leave the rest of it, comments included, as it was typed.
namespace highwater::playback {

/// A scenario that has been played, with what the sandbox's controls need to know of it.
struct Rehearsal {
    SharedRun run;
    std::vector<std::size_t> step_lines;  ///< The line of each step, in the order played.
    Marks marks;
    std::int64_t send_buffer = 0;
    std::int64_t spin_count = 0;
    trace::Id last_message = 0;
    scenario::Scenario set_up;       ///< Without its steps.
    std::vector<LineNote> warnings;  ///< Of the steps that can never have an effect.
};

/// Throws InputError.
[[nodiscard]] Rehearsal rehearse(const ScenarioText& scenario);

[[nodiscard]] std::string with_step(std::string text, std::string_view step);

/// Makes a set-up line, such as "sndbuf" or "handler encoder", read `keyword value`.
[[nodiscard]] std::string with_setting(std::string_view text, std::string_view keyword,
                                       std::string_view value);

struct SetUpLine {
    std::string keyword;
    std::string value;
};

/// The lines that a set-up lacks, with values to start from; and each handler, on an executor.
[[nodiscard]] std::vector<SetUpLine> lines_to_offer(const scenario::Scenario& set_up);

/// Adds the handler that a step's message needs, if it needs one and there is none.
[[nodiscard]] std::string with_handler_for(std::string_view step, std::string text);

/// Only the first `steps` that are played. A cut inside a `repeat` unrolls what it keeps.
/// Throws InputError.
[[nodiscard]] std::string cut_after(const ScenarioText& scenario, std::size_t steps);

}  // namespace highwater::playback
