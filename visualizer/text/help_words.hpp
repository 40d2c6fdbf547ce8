#pragma once

#include "highwater/text/sentence.hpp"

// What --help says.
namespace highwater::text::words::help {

inline constexpr Words program = "Learn how Netty writes, by watching a faithful port of it run.";
inline constexpr Words netty =
    "Follow the model nearest to this Netty version, whatever the scenario says";
inline constexpr Words workspace = "The folder for your files and progress";
inline constexpr Words transcript = "Play a scenario and print what can be observed";
inline constexpr Words scenario_file = "A scenario; - for standard input";
inline constexpr Words record = "Save a scenario's trace, or export a run";
inline constexpr Words run_file = "A scenario or a trace; - for standard input";
inline constexpr Words format = "chrome is for Perfetto";
inline constexpr Words record_output = "The trace to write, such as run.hwtrace or run.hwtrace.gz";
inline constexpr Words explore = "Search the thread schedules of a program for a race";
inline constexpr Words race = "The program; without one, they are listed";
inline constexpr Words bound = "Try all schedules with at most this many preemptions";
inline constexpr Words random_seed = "Draw schedules at random instead";
inline constexpr Words schedules = "Stop after this many: 1,000,000, or 10,000 at random";
inline constexpr Words only_schedule = "Run only this schedule";
inline constexpr Words stop = "Stop where the schedule ends, and say who can go next";
inline constexpr Words explore_output = "Save the trace of the schedule that is reported";
inline constexpr Words explore_workspace = "Passed on to the commands it suggests";
inline constexpr Words show = "Open a lesson, a scenario or a trace";
inline constexpr Words what =
    "A lesson's number, a file or a program; by default the first unfinished lesson";
inline constexpr Words replay = "The schedule for a program that explore lists";
inline constexpr Words narrate = "Narrate it in the terminal";
inline constexpr Words page = "The page of the lesson";
inline constexpr Words png = "Render a picture, with no display";
inline constexpr Words at = "Open it just after this event";
inline constexpr Words until = "Animate the picture up to this event";
inline constexpr Words size = "In pixels";
inline constexpr Words stage_only = "Leave out the panes around the stage";
inline constexpr Words light = "Use the light theme";
inline constexpr Words live = "Run a producer and a slow reader over real TCP on loopback";
inline constexpr Words sizes =
    "BYTES may be written 65536, 64k, 64KB, 1.5M or 64*1024. A k is 1,024.";
inline constexpr Words message_size = "Of each write";
inline constexpr Words write_rate = "What the producer offers each second; 24k in the window";
inline constexpr Words read_rate = "What the reader takes each second; 0 stalls it";
inline constexpr Words low_mark = "Below it the channel is writable again";
inline constexpr Words high_mark = "Above it the channel is unwritable";
inline constexpr Words on_loop = "Write from the event loop's own thread";
inline constexpr Words ignore_writability = "Go on writing while the channel is unwritable";
inline constexpr Words memory_cap = "The pending bytes at which the producer stops";
inline constexpr Words live_text = "Print it in the terminal, and open no window";
inline constexpr Words seconds = "Stop after this long, as in 5 or 500ms; implies --text";
inline constexpr Words live_output = "Save the trace in this file; implies --text";
inline constexpr Words lessons = "List the lessons and your progress";
inline constexpr Words lesson = "Its number";
inline constexpr Words check = "Test your answer to an exercise";
inline constexpr Words lesson_to_check = "Its number; by default the first unfinished";
inline constexpr Words watch = "Check again whenever the file is saved";
inline constexpr Words check_solution = "Check the solution instead of your file";
inline constexpr Words check_seed =
    "Test with the sizes and counts of this seed, as a failed check names it";
inline constexpr Words hint = "Give the next of an exercise's three hints";
inline constexpr Words solution = "Print an exercise's solution";
inline constexpr Words reset = "Start a lesson afresh, and keep a backup";

}  // namespace highwater::text::words::help
