#pragma once

#include "highwater/text/sentence.hpp"

// The wording of the source pane's lines, and of the failure that "Show my run" opens on.
namespace highwater::text::words {

constexpr Words source_of_steps = "the run's steps";
constexpr Words source_starts = "The run starts here";
constexpr Words source_step = "The step that is being played";
constexpr Words source_nearby = "The nearest line to this event";
constexpr Sentence<"method"> source_enters = "Enters {method}";
constexpr Sentence<"file", "line"> file_and_line = "{file}:{line}";

constexpr Sentence<"test"> failed_test = "Failed: {test}";
constexpr Words go_to_failure = "Go to the failure";
constexpr Words go_to_failure_hint = "The moment at which the test failed";
constexpr Sentence<"file", "line"> line_that_is_cited = "{file}, line {line}";
constexpr Sentence<"file", "line"> line_before_failure =
    "{file}, line {line}: your last line before it failed";
constexpr Sentence<"file", "line"> line_that_waits =
    "{file}, line {line}: a thread still waits here";
constexpr Sentence<"file", "line"> line_that_did_nothing =
    "{file}, line {line}: only the solution acts here";
constexpr Sentence<"file", "line"> function_before_failure =
    "{file}, line {line}: your code was last entered here";

}  // namespace highwater::text::words
