#pragma once

#include "highwater/text/sentence.hpp"

// The incident command, and the edits that plant its faults.
namespace highwater::text::words {

constexpr Sentence<"name", "lines"> edit_does_not_fit =
    "{name}: the solution must hold this exactly once:\n{lines}";
constexpr Sentence<"file", "line"> not_an_edit = R"({file}: "{line}" is out of place)";
constexpr Sentence<"file"> too_few_faults = "{file} must have two faults or more.";
constexpr Words no_incident = "This course has no lesson with an incident to run.";

constexpr Sentence<"command"> exercise_incident = "  Start here: {command}";
constexpr Words incident_makes_file =
    "The first command makes the file, and runs it until you press Ctrl-C.";
constexpr Words start_with_incident = "Start in a terminal. This runs the service:";

constexpr Sentence<"number", "title", "seed"> incident_heading =
    "Lesson {number}: {title}, with seed {seed}";
constexpr Sentence<"seed"> seed_changed = "The file is now the service of seed {seed}.";
constexpr Words starting_service = "Compiling and starting the service...";
constexpr Words service_died =
    "The service has died. If it ran out of heap, something keeps what it should not.";
constexpr Words service_was_stopped = "The service was stopped by a signal from outside.";

}  // namespace highwater::text::words
