#pragma once

#include "highwater/text/sentence.hpp"

// What the commands print, and a lesson that is read in a terminal.
namespace highwater::text::words {

// Reading a lesson
constexpr Sentence<"count"> page_prompt =
    "Enter: next page   b: back   1-{count}: that page   q: quit";
constexpr Sentence<"count"> last_page_prompt =
    "Enter: finish   b: back   1-{count}: that page   q: quit";
constexpr Sentence<"number", "title"> lesson_heading = "Lesson {number}: {title}";
constexpr Words how_runs_are_told =
    "Each run is told step by step. A line that starts with = sums up the channel whenever it has "
    "changed.";
constexpr Sentence<"title", "number", "count"> page_heading = "== {title} ({number} of {count})";
constexpr Sentence<"command"> to_finish = "To finish the lesson: {command}";
constexpr Sentence<"command"> to_next_lesson = "Next lesson: {command}";
constexpr Sentence<"file"> last_read = "Last, read {file}";
constexpr Sentence<"cause"> progress_unsaveable = "Progress will not be saved. {cause}";
constexpr Words page_is_spoiler =
    "This page goes through the solution. It opens once your exercise passes, or once you ask for "
    "the solution:";
constexpr Words predict_heading = "Predict";
constexpr Sentence<"last"> answer_prompt = "Your answer, a to {last}   q: quit";
constexpr Sentence<"label"> chosen = "{label}  (your answer)";
constexpr Sentence<"summary"> answer_heading = "[{summary}]";
constexpr Sentence<"summary"> aside_heading = "[Aside: {summary}]";
constexpr Words folded_answer_prompt = "s: show the answer   Enter: go on without it   q: quit";
constexpr Sentence<"summary"> folded_aside_prompt =
    "An aside: {summary}   s: show it   Enter: go on without it   q: quit";
constexpr Words how_to_play_cues =
    "In another terminal, this plays the cues between the quotes, and says what each thread would "
    "do next. Change them or add to them, and run it again, until no thread can move.";
constexpr Sentence<"task"> exercise_heading = "Exercise: {task}";
constexpr Words exercise_in_java = "In Java, on real Netty:";
constexpr Words exercise_in_cpp = "Or in C++, on the port. Either completes the lesson:";
constexpr Sentence<"file"> exercise_file = "  Your file:  {file}";
constexpr Sentence<"command"> exercise_check = "  Check it:   {command}";
constexpr Sentence<"command"> exercise_hint = "  A hint:     {command}";
constexpr Words first_check_makes_file =
    "The first check makes the file. With `--watch`, it checks on every save.";

// Runs
constexpr Sentence<"number", "text"> whole_step = "Step {number}: {text}";
constexpr Sentence<"number", "text"> rest_of_step = "Later in step {number}: {text}";
constexpr Sentence<"title", "release"> first_run = "The first run, {title}, on Netty {release}";
constexpr Sentence<"title", "release"> second_run = "The second run, {title}, on Netty {release}";
constexpr Sentence<"count"> like_events = "({count:,} events like those above)";
constexpr Words so_far = "  So far:";
constexpr Sentence<"first", "last"> like_steps = "(steps {first} to {last} are like those above)";
constexpr Words in_the_end = "In the end";
constexpr Words pending_at_end = "Pending";
constexpr Words most_pending = "Most pending";
constexpr Words system_calls = "System calls";
constexpr Words bytes_sent = "Bytes sent";
constexpr Words order_sent = "Order sent";
constexpr Sentence<"first", "last"> message_range = "m{first} to m{last}";
constexpr Words none_sent = "none";
constexpr Words writes_succeeded = "Writes that succeeded";
constexpr Words writes_failed = "Writes that failed";
constexpr Words tasks_made = "Write tasks made";

// check
constexpr Sentence<"file"> file_of_solution = "The solution: {file}";
constexpr Sentence<"file"> file_of_learner = "Your file: {file}";
constexpr Words awaiting_save = "Waiting for you to save the file. Ctrl-C stops.";
constexpr Words then_watch = "Watch your run:";
constexpr Words then_same_numbers = "Same numbers:";
constexpr Words then_hint = "A hint:";
constexpr Words then_read_on = "Read on:";
constexpr Words then_read_here = "Or here:";
constexpr Words then_next_lesson = "Next lesson:";
constexpr Words then_last = "Last, read:";

// lessons, hint and reset
constexpr Sentence<"title"> optional_title = "{title} (optional)";
constexpr Words lesson_done = "done";
constexpr Words lesson_started = "started";
constexpr Sentence<"passed", "total"> lesson_tests = "{passed} of {total} tests pass";
constexpr Sentence<"file"> course_finished = "You have finished every lesson. Last, read {file}";
constexpr Sentence<"command"> next_to_do = "Next: {command}";
constexpr Words no_further_hint = "There is no further hint. These are the ones that you have had.";
constexpr Sentence<"number", "count"> hint_heading = "Hint {number} of {count}";
constexpr Sentence<"command"> stronger_hint = "A stronger hint: {command}";
constexpr Sentence<"command"> to_solution = "The solution: {command}";
constexpr Sentence<"file"> starter_again = "{file} is the starter again.";
constexpr Sentence<"file"> work_kept = "Your work is kept in {file}";
constexpr Words lesson_cleared = "The lesson's tick, hints and predictions are cleared.";

// explore
constexpr Sentence<"command"> to_search = "To search one: {command}";
constexpr Sentence<"command"> to_schedule = "To be the scheduler: {command}";
constexpr Sentence<"command"> to_watch = "To watch it: {command}";
constexpr Sentence<"count"> schedules_so_far = "... {count:,} schedules so far";
constexpr Sentence<"count"> schedules_tried = "Schedules tried: {count:,}.";
constexpr Sentence<"schedules", "seed"> nothing_at_random =
    "Nothing found in {schedules:,} schedules, drawn at random from seed {seed}.";
constexpr Sentence<"schedules", "bound"> search_gave_up =
    "Nothing found in {schedules:,} schedules. The search gave up before it had tried all with "
    "{bound} preemptions.";
constexpr Words proves_nothing =
    "That proves nothing about other schedules, nor about weak memory ordering.";

// Any command
constexpr Words bad_seconds = "--seconds must be more than 0";
constexpr Words bad_memory_cap = "--memory-cap must be above the high mark, and at most 64M";
constexpr Words the_milliseconds = "the time in milliseconds";
constexpr Words output_incomplete = "The output could not all be written. Is the disk full?";
constexpr Words not_enough_memory = "There is not enough memory for this run.\n";

}  // namespace highwater::text::words
