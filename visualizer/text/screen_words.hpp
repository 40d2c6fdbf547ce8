#pragma once

#include <string_view>

#include "visualizer/text/control.hpp"

// The words around the stage. Those with braces are patterns for fmt::format.
namespace highwater::text::words {

using Words = std::string_view;

// The window
inline constexpr Words program = "highwater";
inline constexpr Words lessons_tab = "Lessons";
inline constexpr Words sandbox_tab = "Sandbox";
inline constexpr Words compare_tab = "Compare";
inline constexpr Words trace_tab = "Trace";
inline constexpr Words netty_release = "Netty {}";
inline constexpr Words larger = "A+";
inline constexpr Words smaller = "A−";
inline constexpr Words keys_title = "Keys";
inline constexpr Words mouse_help =
    "Hover over anything to learn what it is. Click a message to follow it. Drag on the timeline "
    "to scrub, and scroll there to zoom. Drag the gap between panes to resize them. Drop a file on "
    "the window to open it.";
inline constexpr Words key_hint = "Key: {}";
inline constexpr Words close = "Close";
inline constexpr Words cancel = "Cancel";
inline constexpr Words copy_message = "Copy";
inline constexpr Words copy_message_hint = "Copies this message";
inline constexpr Words loading = "Loading {}";
inline constexpr Words largest_text = "The text is as large as it goes in a window of this size.";
inline constexpr Words smallest_text = "The text is as small as it goes.";
inline constexpr Words no_display =
    "There is no display to open a window on, so here it is as text.";
inline constexpr Words opengl_error = "OpenGL error 0x{:x}: the picture may be wrong.";
inline constexpr Words no_egl =
    "Cannot render a picture: EGL error 0x{:x}. Is libegl-mesa0 installed?";

// Files
inline constexpr Words open_title = "Open a scenario or a trace";
inline constexpr Words save_scenario_title = "Save the scenario";
inline constexpr Words save_trace_title = "Save the run as a trace";
inline constexpr Words open = "Open";
inline constexpr Words save = "Save";
inline constexpr Words save_as = "Save as";
inline constexpr Words save_trace = "Save trace";
inline constexpr Words replace = "Replace";
inline constexpr Words drafts = "Drafts";
inline constexpr Words file_exists = "{} exists already.";
inline constexpr Words no_such_folder = "There is no such folder.";
inline constexpr Words saved = "Saved {}";
inline constexpr Words would_overwrite =
    "{} is the file to read; choose another name for the output";
inline constexpr Words no_such_event = "{} {}: the run has {}";
inline constexpr Words film_too_long = "--until {}: an animation can be at most {} events long";
inline constexpr Words only_for_lessons = "{}: --page applies to a lesson, and this is not one";
inline constexpr Words nothing_to_show = "{}: there is no file, lesson or program of that name";
inline constexpr Words bad_size = "--size {}: give WIDTHxHEIGHT, each from {} to {}";
inline constexpr Words lacks_beginning =
    "This run's first events are dropped, so a file of it would make no sense. To record a whole "
    "live run, use: {} live -o FILE";
inline constexpr Words cut_off = "The file ends in the middle of a line, which was left out.";
inline constexpr Words no_thread_track = "steps and peer";
inline constexpr Words unknown_events = "Skipped {} of a kind that this version does not know.";
inline constexpr Words release_of_trace = "{}: --netty applies to a scenario, and this is not one";

// Playback
inline constexpr Words nothing_yet =
    "Nothing has happened yet. Press Space to play, or the right arrow for one event.";
inline constexpr Words nothing_happens = "Nothing happens in this run yet.";
inline constexpr Words no_channel = "No channel is open.";
inline constexpr Words awaits_answer = "The run waits here for your prediction.";
inline constexpr Words waits = "Nothing happens in this run at this point.";
inline constexpr Words play = "Play";
inline constexpr Words pause = "Pause";
inline constexpr Words event_of = "event {} of {}";
inline constexpr Words event_of_in_short = "{} / {}";
inline constexpr Words step_caption = "STEP {}";
inline constexpr Words speed = "{}×";
inline constexpr Words writability = "writability";
inline constexpr Words system_call = "system call";
inline constexpr Words difference = "difference";
inline constexpr Words hidden_future = "hidden until you answer";
inline constexpr Words plot_title = "After event {}";
inline constexpr Words in_each_run = "{} in the first run and {} in the second";
inline constexpr Words plot_hint =
    "Pending is {}. Shaded spans are unwritable. Drag to scrub, scroll to zoom, and drag with the "
    "right button to pan.";
inline constexpr Words following = "following {}";
inline constexpr Words click_to_follow = "Click to follow {}.";
inline constexpr Words run_title = "Netty {} · {}";
inline constexpr Words channel = "Channel {}";

// Source and events
inline constexpr Words source = "SOURCE";
inline constexpr Words show_source = "Source";
inline constexpr Words show_stage = "Stage";
inline constexpr Words show_call_stack = "Call stack";
inline constexpr Words show_events = "Events";
inline constexpr Words call_stack = "CALL STACK";
inline constexpr Words events = "EVENTS";
inline constexpr Words filter_hint = "filter: m3, app, pending";
inline constexpr Words no_matches = "No event matches.";
inline constexpr Words no_events = "No events.";
inline constexpr Words no_calls = "outside the port";
inline constexpr Words outer_calls = "{} more above";
inline constexpr Words whole_stack = "The whole stack, by Netty's names";
inline constexpr Words in_netty = "In Netty: {}";
inline constexpr Words within_netty = "In Netty: part of {}";
inline constexpr Words no_site = "Step forward to see the line of the port that makes each event.";
inline constexpr Words no_source =
    "This event comes from {}, line {}, which is not part of this highwater.";
inline constexpr Words line_unknown = "Line unknown: another version recorded this.";
inline constexpr Words folded_source = "Folded: you write this in lesson {}.";
inline constexpr Words unfold = "Unfold";
inline constexpr Words your_file = "Your file";

// Lessons
inline constexpr Words lesson_of = "LESSON {} OF {}";
inline constexpr Words lesson_name = "{}. {}";
inline constexpr Words page_of = "page {} of {}";
inline constexpr Words back = "‹ Back";
inline constexpr Words next = "Next ›";
inline constexpr Words next_lesson = "Next lesson ›";
inline constexpr Words replay = "Replay";
inline constexpr Words edit_run = "Edit this run";
inline constexpr Words compare_releases = "Compare releases";
inline constexpr Words compare_runs = "Open in Compare";
inline constexpr Words predict = "PREDICT";
inline constexpr Words right_answer = "The answer is “{}”. {}";
inline constexpr Words exercise = "EXERCISE";
inline constexpr Words not_checked = "not checked yet";
inline constexpr Words tests_pass = "{} of {} pass";
inline constexpr Words passed = "passed";
inline constexpr Words check = "Check";
inline constexpr Words stop = "Stop";
inline constexpr Words hint = "Hint";
inline constexpr Words hint_of = "HINT {} OF {}";
inline constexpr Words solution = "Solution";
inline constexpr Words solution_caption = "THE SOLUTION";
inline constexpr Words show_my_run = "Show my run";
inline constexpr Words edit_file = "Edit this file in your own editor:";
inline constexpr Words file_to_come = "Check creates this file for you to edit:";
inline constexpr Words copy_path = "Copy path";
inline constexpr Words copied = "Copied {}";
inline constexpr Words steps_so_far = "The test's steps; the last is where it stopped:";
inline constexpr Words spoiler =
    "This page shows the exercise's answer. It opens once your own passes.";
inline constexpr Words show_anyway = "Show it anyway";
inline constexpr Words my_run = "My run";
inline constexpr Words reference_run = "The solution's run";
inline constexpr Words no_such_page = "--page {}: lesson {} has {}";

// Compare
inline constexpr Words first_difference = "First difference";
inline constexpr Words no_difference = "No difference";
inline constexpr Words open_other = "Open…";
inline constexpr Words other_run = "Other run";
inline constexpr Words use_sandbox = "From sandbox";
inline constexpr Words both_runs = "both runs";
inline constexpr Words back_to_lesson = "‹ Lesson";

// The sandbox
inline constexpr Words untitled = "sandbox.scenario";
inline constexpr Words first_scenario =
    "# Press the buttons above, or edit this.\n"
    "sndbuf 4096\n"
    "watermarks 2048 4096\n"
    "\n"
    "app write 1000 x6\n"
    "app flush\n"
    "loop run\n";
inline constexpr Words blank_scenario = "sndbuf 4096\nwatermarks 2048 4096\n\n";
inline constexpr Words unsaved = "{} •";
inline constexpr Words new_scenario = "New";
inline constexpr Words undo = "Undo";
inline constexpr Words redo = "Redo";
inline constexpr Words scenario_copied = "Copied the scenario's text.";
inline constexpr Words adds_step = "Adds the step “{}”";
inline constexpr Words actor_hint = "Who makes the next call: a thread, or a listener";
inline constexpr Words form_hint = "The kind of message to write";
inline constexpr Words void_promise = "void";
inline constexpr Words void_hint = "Write with the void promise, which has no listener";
inline constexpr Control message_size{"bytes", "The size of the next write, read or limit"};
inline constexpr Control repetitions{"times", "How often the next write or task is repeated"};
inline constexpr Control low_mark{"low mark",
                                  "An unwritable channel recovers once pending is below this"};
inline constexpr Control high_mark{"high mark",
                                   "The channel turns unwritable once pending is above this"};
inline constexpr Control send_buffer_size{"send buffer",
                                          "The bytes that the kernel holds before it refuses more"};
inline constexpr Control spin_count{
    "spin count", "The socket writes in a row after which the loop turns to other work"};
inline constexpr Words settings_unknown = "The settings show once the errors are mended.";
inline constexpr Words will_fork = "Acting now forks the run after step {}.";
inline constexpr Words forked = "Forked. Undo brings the old steps back.";
inline constexpr Words before_fork = "before the fork";
inline constexpr Words after_fork = "after the fork";
inline constexpr Words compare_branches = "Compare";
inline constexpr Words line_note = "Line {}: {}";
inline constexpr Words draft_resumed = "Your unsaved edits to {} are back.";
inline constexpr Words draft_resumed_over_newer_file =
    "Your unsaved edits to {} are back, but the file has changed since. Undo shows the file.";
inline constexpr Words draft_kept = "Your unsaved scenario is kept: see Drafts, under Open.";

}  // namespace highwater::text::words
