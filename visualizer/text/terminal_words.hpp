#pragma once

#include "highwater/text/sentence.hpp"

// What the commands print, and a lesson that is read in a terminal.
namespace highwater::text::words {

// Reading a lesson
inline constexpr Sentence<"count"> page_prompt =
    "Enter: next page   b: back   1-{count}: that page   q: quit";
inline constexpr Sentence<"count"> last_page_prompt =
    "Enter: finish   b: back   1-{count}: that page   q: quit";
inline constexpr Sentence<"number", "title"> lesson_heading = "Lesson {number}: {title}";
inline constexpr Words how_runs_are_told =
    "Each run is told step by step. A line that starts with = sums up the channel whenever it has "
    "changed.";
inline constexpr Sentence<"title", "number", "count"> page_heading =
    "== {title} ({number} of {count})";
inline constexpr Sentence<"command"> to_finish = "To finish the lesson: {command}";
inline constexpr Sentence<"command"> to_next_lesson = "Next lesson: {command}";
inline constexpr Sentence<"file"> last_read = "Last, read {file}";
inline constexpr Sentence<"cause"> progress_unsaveable = "Progress will not be saved. {cause}";
inline constexpr Words page_is_spoiler =
    "This page goes through the solution. It opens once your exercise passes, or once you ask for "
    "the solution:";
inline constexpr Words predict_heading = "Predict";
inline constexpr Sentence<"last"> answer_prompt = "Your answer, a to {last}   q: quit";
inline constexpr Sentence<"label"> chosen = "{label}  (your answer)";
inline constexpr Words how_to_play_cues =
    "In another terminal, this plays the cues between the quotes, and says what each thread would "
    "do next. Change them or add to them, and run it again, until no thread can move.";
inline constexpr Sentence<"task"> exercise_heading = "Exercise: {task}";
inline constexpr Sentence<"file"> exercise_file = "  Your file:  {file}";
inline constexpr Sentence<"command"> exercise_check = "  Check it:   {command}";
inline constexpr Sentence<"command"> exercise_hint = "  A hint:     {command}";
inline constexpr Words first_check_makes_file =
    "The first check makes the file. With `--watch`, it checks on every save.";

// Runs
inline constexpr Sentence<"flushed", "unflushed", "pending", "sent"> channel_state =
    "flushed [{flushed}]  unflushed [{unflushed}]  pending {pending:,}  sent {sent:,}";
inline constexpr Sentence<"flushed", "unflushed", "pending", "sent"> unwritable_state =
    "flushed [{flushed}]  unflushed [{unflushed}]  pending {pending:,} (unwritable)  sent {sent:,}";
inline constexpr Sentence<"state", "tasks"> state_with_tasks = "{state}  tasks {tasks:,}";
inline constexpr Sentence<"number", "text"> whole_step = "Step {number}: {text}";
inline constexpr Sentence<"number", "text"> rest_of_step = "Later in step {number}: {text}";
inline constexpr Sentence<"title", "release"> first_run =
    "The first run, {title}, on Netty {release}";
inline constexpr Sentence<"title", "release"> second_run =
    "The second run, {title}, on Netty {release}";
inline constexpr Sentence<"count"> like_events = "({count:,} events like those above)";
inline constexpr Words so_far = "  So far:";
inline constexpr Sentence<"first", "last"> like_steps =
    "(steps {first} to {last} are like those above)";
inline constexpr Words in_the_end = "In the end";
inline constexpr Words pending_at_end = "Pending";
inline constexpr Words most_pending = "Most pending";
inline constexpr Words system_calls = "System calls";
inline constexpr Words bytes_sent = "Bytes sent";
inline constexpr Words order_sent = "Order sent";
inline constexpr Sentence<"first", "last"> message_range = "m{first} to m{last}";
inline constexpr Words none_sent = "none";
inline constexpr Words writes_succeeded = "Writes that succeeded";
inline constexpr Words writes_failed = "Writes that failed";
inline constexpr Words tasks_made = "Write tasks made";

// check
inline constexpr Sentence<"file"> file_of_solution = "The solution: {file}";
inline constexpr Sentence<"file"> file_of_learner = "Your file: {file}";
inline constexpr Words awaiting_save = "Waiting for you to save the file. Ctrl-C stops.";
inline constexpr Words then_watch = "Watch your run:";
inline constexpr Words then_same_numbers = "Same numbers:";
inline constexpr Words then_hint = "A hint:";
inline constexpr Words then_read_on = "Read on:";
inline constexpr Words then_read_here = "Or here:";
inline constexpr Words then_next_lesson = "Next lesson:";
inline constexpr Words then_last = "Last, read:";

// lessons, hint and reset
inline constexpr Words lesson_done = "done";
inline constexpr Words lesson_started = "started";
inline constexpr Sentence<"passed", "total"> lesson_tests = "{passed} of {total} tests pass";
inline constexpr Sentence<"file"> course_finished =
    "You have finished every lesson. Last, read {file}";
inline constexpr Sentence<"command"> next_to_do = "Next: {command}";
inline constexpr Words no_further_hint =
    "There is no further hint. These are the ones that you have had.";
inline constexpr Sentence<"number", "count"> hint_heading = "Hint {number} of {count}";
inline constexpr Sentence<"command"> stronger_hint = "A stronger hint: {command}";
inline constexpr Sentence<"command"> to_solution = "The solution: {command}";
inline constexpr Sentence<"file"> starter_again = "{file} is the starter again.";
inline constexpr Sentence<"file"> work_kept = "Your work is kept in {file}";
inline constexpr Words lesson_cleared = "The lesson's tick, hints and predictions are cleared.";

// explore
inline constexpr Sentence<"command"> to_search = "To search one: {command}";
inline constexpr Sentence<"command"> to_schedule = "To be the scheduler: {command}";
inline constexpr Sentence<"command"> to_watch = "To watch it: {command}";
inline constexpr Sentence<"count"> schedules_so_far = "... {count:,} schedules so far";
inline constexpr Sentence<"count"> schedules_tried = "Schedules tried: {count:,}.";
inline constexpr Sentence<"schedules", "seed"> nothing_at_random =
    "Nothing found in {schedules:,} schedules, drawn at random from seed {seed}.";
inline constexpr Sentence<"schedules", "bound"> search_gave_up =
    "Nothing found in {schedules:,} schedules. The search gave up before it had tried all with "
    "{bound} preemptions.";
inline constexpr Words proves_nothing =
    "That proves nothing about other schedules, nor about weak memory ordering.";

// Any command
inline constexpr Words bad_seconds = "--seconds must be more than 0";
inline constexpr Words bad_memory_cap = "--memory-cap must be above the high mark, and at most 64M";
inline constexpr Words the_number_of_bytes = "the number of bytes";
inline constexpr Words the_milliseconds = "the time in milliseconds";
inline constexpr Words output_incomplete = "The output could not all be written. Is the disk full?";
inline constexpr Words not_enough_memory = "There is not enough memory for this run.\n";

}  // namespace highwater::text::words
