#pragma once

#include "highwater/text/sentence.hpp"
#include "visualizer/text/control.hpp"

// The words around the stage.
namespace highwater::text::words {

// The window
inline constexpr Words program = "highwater";
inline constexpr Words lessons_tab = "Lessons";
inline constexpr Words sandbox_tab = "Sandbox";
inline constexpr Words compare_tab = "Compare";
inline constexpr Words trace_tab = "Trace";
inline constexpr Sentence<"release"> netty_release = "Netty {release}";
inline constexpr Words larger = "A+";
inline constexpr Words smaller = "A−";
inline constexpr Words keys_title = "Keys";
inline constexpr Words mouse_help =
    "Hover over anything to learn what it is. Click a message to follow it. Drag on the timeline "
    "to scrub, and scroll there to zoom. Drag the gap between panes to resize them. Drop a file on "
    "the window to open it.";
inline constexpr Sentence<"key"> key_hint = "Key: {key}";
inline constexpr Words close = "Close";
inline constexpr Words cancel = "Cancel";
inline constexpr Words copy_message = "Copy";
inline constexpr Words copy_message_hint = "Copies this message";
inline constexpr Sentence<"name"> loading = "Loading {name}";
inline constexpr Words largest_text = "The text is as large as it goes in a window of this size.";
inline constexpr Words smallest_text = "The text is as small as it goes.";
inline constexpr Words no_display =
    "There is no display to open a window on, so here it is as text.";
inline constexpr Sentence<"code"> opengl_error = "OpenGL error {code}: the picture may be wrong.";
inline constexpr Sentence<"code"> no_egl =
    "Cannot render a picture: EGL error {code}. Is libegl-mesa0 installed?";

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
inline constexpr Sentence<"file"> file_exists = "{file} exists already.";
inline constexpr Words no_such_folder = "There is no such folder.";
inline constexpr Sentence<"file"> saved = "Saved {file}";
inline constexpr Sentence<"file"> would_overwrite =
    "{file} is the file to read; choose another name for the output";
inline constexpr Sentence<"flag", "event", "events"> no_such_event =
    "{flag} {event}: the run has {events:event|events}";
inline constexpr Sentence<"until", "most"> film_too_long =
    "--until {until}: an animation can be at most {most} events long";
inline constexpr Sentence<"name"> only_for_lessons =
    "{name}: --page applies to a lesson, and this is not one";
inline constexpr Sentence<"name"> nothing_to_show =
    "{name}: there is no file, lesson or program of that name";
inline constexpr Sentence<"size", "least", "most"> bad_size =
    "--size {size}: give WIDTHxHEIGHT, each from {least} to {most}";
inline constexpr Sentence<"program"> lacks_beginning =
    "This run's first events are dropped, so a file of it would make no sense. To record a whole "
    "live run, use: {program} live -o FILE";
inline constexpr Words cut_off = "The file ends in the middle of a line, which was left out.";
inline constexpr Words no_thread_track = "steps and peer";
inline constexpr Sentence<"events"> unknown_events =
    "Skipped {events:event|events} of a kind that this version does not know.";
inline constexpr Sentence<"name"> release_of_trace =
    "{name}: --netty applies to a scenario, and this is not one";

// Playback
inline constexpr Words nothing_yet =
    "Nothing has happened yet. Press Space to play, or the right arrow for one event.";
inline constexpr Words nothing_happens = "Nothing happens in this run yet.";
inline constexpr Words no_channel = "No channel is open.";
inline constexpr Words awaits_answer = "The run waits here for your prediction.";
inline constexpr Words waits = "Nothing happens in this run at this point.";
inline constexpr Words play = "Play";
inline constexpr Words pause = "Pause";
inline constexpr Sentence<"position", "length"> event_of = "event {position} of {length}";
inline constexpr Sentence<"position", "length"> event_of_in_short = "{position} / {length}";
inline constexpr Sentence<"number"> step_caption = "STEP {number:,}";
inline constexpr Sentence<"factor"> speed = "{factor}×";
inline constexpr Words writability = "writability";
inline constexpr Words system_call = "system call";
inline constexpr Words difference = "difference";
inline constexpr Words hidden_future = "hidden until you answer";
inline constexpr Sentence<"number"> plot_title = "After event {number:,}";
inline constexpr Sentence<"count"> bytes = "{count:byte|bytes}";
inline constexpr Sentence<"first", "second"> in_each_run =
    "{first} in the first run and {second} in the second";
inline constexpr Sentence<"pending"> plot_hint =
    "Pending is {pending}. Shaded spans are unwritable. Drag to scrub, scroll to zoom, and drag "
    "with the right button to pan.";
inline constexpr Sentence<"message"> following = "following {message}";
inline constexpr Sentence<"message"> click_to_follow = "Click to follow {message}.";
inline constexpr Sentence<"release", "title"> run_title = "Netty {release} · {title}";
inline constexpr Sentence<"number"> channel = "Channel {number}";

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
inline constexpr Sentence<"count"> outer_calls = "{count} more above";
inline constexpr Words whole_stack = "The whole stack, by Netty's names";
inline constexpr Sentence<"method"> in_netty = "In Netty: {method}";
inline constexpr Sentence<"method"> within_netty = "In Netty: part of {method}";
inline constexpr Words no_site = "Step forward to see the line of the port that makes each event.";
inline constexpr Sentence<"file", "line"> no_source =
    "This event comes from {file}, line {line}, which is not part of this highwater.";
inline constexpr Words line_unknown = "Line unknown: another version recorded this.";
inline constexpr Sentence<"number"> folded_source = "Folded: you write this in lesson {number}.";
inline constexpr Words unfold = "Unfold";
inline constexpr Words your_file = "Your file";

// Lessons
inline constexpr Sentence<"number", "count"> lesson_of = "LESSON {number} OF {count}";
inline constexpr Sentence<"number", "title"> lesson_name = "{number}. {title}";
inline constexpr Sentence<"number", "count"> page_of = "page {number} of {count}";
inline constexpr Words back = "‹ Back";
inline constexpr Words next = "Next ›";
inline constexpr Words next_lesson = "Next lesson ›";
inline constexpr Words replay = "Replay";
inline constexpr Words edit_run = "Edit this run";
inline constexpr Words compare_releases = "Compare releases";
inline constexpr Words compare_runs = "Open in Compare";
inline constexpr Words predict = "PREDICT";
inline constexpr Sentence<"label", "reason"> right_answer = "The answer is “{label}”. {reason}";
inline constexpr Words exercise = "EXERCISE";
inline constexpr Words not_checked = "not checked yet";
inline constexpr Sentence<"passed", "total"> tests_pass = "{passed} of {total} pass";
inline constexpr Words passed = "passed";
inline constexpr Words check = "Check";
inline constexpr Words stop = "Stop";
inline constexpr Words hint = "Hint";
inline constexpr Sentence<"number", "count"> hint_of = "HINT {number} OF {count}";
inline constexpr Words solution = "Solution";
inline constexpr Words solution_caption = "THE SOLUTION";
inline constexpr Words show_my_run = "Show my run";
inline constexpr Words edit_file = "Edit this file in your own editor:";
inline constexpr Words file_to_come = "Check creates this file for you to edit:";
inline constexpr Words copy_path = "Copy path";
inline constexpr Sentence<"path"> copied_path = "Copied {path}";
inline constexpr Words steps_so_far = "The test's steps; the last is where it stopped:";
inline constexpr Words spoiler =
    "This page shows the exercise's answer. It opens once your own passes.";
inline constexpr Words show_anyway = "Show it anyway";
inline constexpr Words my_run = "My run";
inline constexpr Words reference_run = "The solution's run";
inline constexpr Sentence<"page", "lesson", "pages"> no_such_page =
    "--page {page}: lesson {lesson} has {pages:page|pages}";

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
    "# Press the buttons above, or edit this.\nsndbuf 4096\nwatermarks 2048 4096\n\napp write 1000 "
    "x6\napp flush\nloop run\n";
inline constexpr Words blank_scenario = "sndbuf 4096\nwatermarks 2048 4096\n\n";
inline constexpr Sentence<"file"> unsaved = "{file} •";
inline constexpr Words new_scenario = "New";
inline constexpr Words undo = "Undo";
inline constexpr Words redo = "Redo";
inline constexpr Words scenario_copied = "Copied the scenario's text.";
inline constexpr Sentence<"step"> adds_step = "Adds the step “{step}”";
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
inline constexpr Sentence<"step"> will_fork = "Acting now forks the run after step {step}.";
inline constexpr Words forked = "Forked. Undo brings the old steps back.";
inline constexpr Words before_fork = "before the fork";
inline constexpr Words after_fork = "after the fork";
inline constexpr Words compare_branches = "Compare";
inline constexpr Sentence<"line", "text"> line_note = "Line {line}: {text}";
inline constexpr Sentence<"file"> draft_resumed = "Your unsaved edits to {file} are back.";
inline constexpr Sentence<"file"> draft_resumed_over_newer_file =
    "Your unsaved edits to {file} are back, but the file has changed since. Undo shows the file.";
inline constexpr Words draft_kept = "Your unsaved scenario is kept: see Drafts, under Open.";

// The sandbox's buttons. Those that are a step's own words are not here.
inline constexpr Words set_marks = "marks";
inline constexpr Words read_all = "read all";
inline constexpr Words limit_each_call = "limit each call";
inline constexpr Words no_limit = "no limit";

}  // namespace highwater::text::words
