#pragma once

#include "highwater/text/sentence.hpp"

// What --help says.
namespace highwater::text::words::help {

constexpr Words program = "Learn how Netty writes, by watching a faithful port of it run.";
constexpr Words netty =
    "Follow the model nearest to this Netty version, whatever the scenario says";
constexpr Words workspace = "The folder for your files and progress";
constexpr Words transcript = "Play a scenario and print what can be observed";
constexpr Words scenario_file = "A scenario; - for standard input";
constexpr Words record = "Record a running JVM, save a scenario's trace, or export a run";
constexpr Words source =
    "A JVM's process id, a heap dump, a trace or a scenario; - for standard input";
constexpr Words record_seconds = "How long to record a JVM: 2 by default, and at most 60";
constexpr Words sample_seconds = "How long to sample a JVM: 6 by default, and at most 60";
constexpr Words channel =
    "Record the channels with this address, host or port; by default the fullest, then the first "
    "to act";
constexpr Words agent = "Print the path of the Java agent's jar, for -javaagent or to carry away";
constexpr Words format = "chrome is for Perfetto";
constexpr Words record_output = "The trace to write, such as run.hwtrace or run.hwtrace.gz";
constexpr Words diagnose = "Say which channels of a service hold the bytes, why, and what to do";
constexpr Words report_format = "json is for scripts";
constexpr Words diagnose_output = "Also save what was seen, as a trace";
constexpr Words diagnose_status =
    "The exit status is 0 with no problem, 1 with one, and 2 for bad input.";
constexpr Words explore = "Search the thread schedules of a program for a race";
constexpr Words race = "The program; without one, they are listed";
constexpr Words bound = "Try all schedules with at most this many preemptions";
constexpr Words random_seed = "Draw schedules at random instead";
constexpr Words schedules = "Stop after this many: 1,000,000, or 10,000 at random";
constexpr Words only_schedule = "Run only this schedule";
constexpr Words stop = "Stop where the schedule ends, and say who can go next";
constexpr Words explore_output = "Save the trace of the schedule that is reported";
constexpr Words explore_workspace = "Passed on to the commands it suggests";
constexpr Words show = "Open a lesson, a scenario, a trace, a heap dump or a running JVM";
constexpr Words what =
    "A lesson's number, a file, a program or a process id; by default the first unfinished lesson";
constexpr Words replay = "The schedule for a program that explore lists";
constexpr Words narrate = "Narrate it in the terminal, and end with the findings";
constexpr Words every_event = "Do not fold what repeats";
constexpr Words diagnose_tab = "Start on the Diagnose tab";
constexpr Words page = "The page of the lesson";
constexpr Words png = "Render a picture, with no display";
constexpr Words at = "Open it just after this event";
constexpr Words until = "Animate the picture up to this event";
constexpr Words film_seconds = "Fit the animation into this time, by showing only the main events";
constexpr Words parts = "The parts of the stage to draw, such as buffer,gauge";
constexpr Words size = "In pixels";
constexpr Words stage_only = "Leave out the panes around the stage";
constexpr Words light = "Use the light theme";
constexpr Words live = "Run a producer and a slow reader over real TCP on loopback";
constexpr Words sizes = "BYTES may be written 65536, 64k, 64KB, 1.5M or 64*1024. A k is 1,024.";
constexpr Words message_size = "Of each write";
constexpr Words write_rate = "What the producer offers each second; 24k in the window";
constexpr Words read_rate = "What the reader takes each second; 0 stalls it";
constexpr Words low_mark = "Below it the channel is writable again";
constexpr Words high_mark = "Above it the channel is unwritable";
constexpr Words on_loop = "Write from the event loop's own thread";
constexpr Words ignore_writability = "Go on writing while the channel is unwritable";
constexpr Words memory_cap = "The pending bytes at which the producer stops";
constexpr Words live_text = "Print it in the terminal, and open no window";
constexpr Words seconds = "Stop after this long, as in 5 or 500ms; implies --text";
constexpr Words live_output = "Save the trace in this file; implies --text";
constexpr Words lessons = "List the lessons and your progress";
constexpr Words lesson = "Its number";
constexpr Words check = "Test your answer to an exercise";
constexpr Words lesson_to_check = "Its number; by default the first unfinished";
constexpr Words in_java = "The exercise in Java, on real Netty; from lesson 9 on";
constexpr Words watch = "Check again whenever the file is saved";
constexpr Words check_solution = "Check the solution instead of your file";
constexpr Words check_seed =
    "Test with the sizes and counts of this seed, as a failed check names it";
constexpr Words hint = "Give the next of an exercise's three hints";
constexpr Words solution = "Print an exercise's solution";
constexpr Words reset = "Start a lesson afresh, and keep a backup";
constexpr Words incident = "Run lesson 19's faulty service on loopback, for you to diagnose";
constexpr Words incident_seed =
    "Which faults it has: by default those of the seed in use, and at first those of seed 1";
constexpr Words incident_seconds = "Stop after this long, and at most after an hour";
constexpr Words incident_status =
    "The exit status is 0 with no symptom, 1 with one, and 2 for bad input.";

}  // namespace highwater::text::words::help
