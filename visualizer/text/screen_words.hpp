#pragma once

#include "highwater/text/sentence.hpp"
#include "visualizer/text/control.hpp"

// The words around the stage.
namespace highwater::text::words {

// The window
constexpr Words program = "highwater";
constexpr Words lessons_tab = "Lessons";
constexpr Words sandbox_tab = "Sandbox";
constexpr Words compare_tab = "Compare";
constexpr Words trace_tab = "Trace";
constexpr Sentence<"release"> netty_release = "Netty {release}";
constexpr Words larger = "A+";
constexpr Words smaller = "A−";
constexpr Words keys_title = "Keys";
constexpr Words mouse_help =
    "Hover over anything to learn what it is. Click a message to follow it. Drag on the timeline "
    "to scrub, and scroll there to zoom. Drag the gap between panes to resize them. Drop a file on "
    "the window to open it.";
constexpr Sentence<"key"> key_hint = "Key: {key}";
constexpr Words close = "Close";
constexpr Words cancel = "Cancel";
constexpr Words copy_message = "Copy";
constexpr Words copy_message_hint = "Copies this message";
constexpr Sentence<"name"> loading = "Loading {name}";
constexpr Words largest_text = "The text is as large as it goes in a window of this size.";
constexpr Words smallest_text = "The text is as small as it goes.";
constexpr Words no_display = "There is no display to open a window on, so here it is as text.";
constexpr Sentence<"code"> opengl_error = "OpenGL error {code}: the picture may be wrong.";
constexpr Sentence<"code"> no_egl =
    "Cannot render a picture: EGL error {code}. Is libegl-mesa0 installed?";

// Files
constexpr Words open_title = "Open a scenario or a trace";
constexpr Words save_scenario_title = "Save the scenario";
constexpr Words save_trace_title = "Save the run as a trace";
constexpr Words open = "Open";
constexpr Words save = "Save";
constexpr Words save_as = "Save as";
constexpr Words save_trace = "Save trace";
constexpr Words replace = "Replace";
constexpr Words drafts = "Drafts";
constexpr Sentence<"file"> file_exists = "{file} exists already.";
constexpr Words no_such_folder = "There is no such folder.";
constexpr Sentence<"file"> saved = "Saved {file}";
constexpr Sentence<"file"> would_overwrite =
    "{file} is the file to read; choose another name for the output";
constexpr Sentence<"flag", "event", "events"> no_such_event =
    "{flag} {event}: the run has {events:event|events}";
constexpr Sentence<"until", "most"> film_too_long =
    "--until {until}: an animation can be at most {most} events long";
constexpr Sentence<"name"> only_for_lessons =
    "{name}: --page applies to a lesson, and this is not one";
constexpr Words only_for_runs = "--diagnose needs a scenario, a trace or a lesson's program";
constexpr Sentence<"name"> nothing_to_show =
    "{name}: there is no file, lesson, program or running process of that name";
constexpr Sentence<"size", "least", "most"> bad_size =
    "--size {size}: give WIDTHxHEIGHT, each from {least} to {most}";
constexpr Words cut_off = "The file ends in the middle of a line, which was left out.";
constexpr Words no_thread_track = "steps and peer";
constexpr Sentence<"events"> unknown_events =
    "Skipped {events:event|events} of a kind that this version does not know.";
constexpr Sentence<"name"> release_of_trace =
    "{name}: --netty applies to a scenario, and this is not one";

// Playback
constexpr Words nothing_yet =
    "Nothing has happened yet. Press Space to play, or the right arrow for one event.";
constexpr Words nothing_happens = "Nothing happens in this run yet.";
constexpr Words no_channel = "No channel is open.";
constexpr Words awaits_answer = "The run waits here for your prediction.";
constexpr Words waits = "Nothing happens in this run at this point.";
constexpr Words play = "Play";
constexpr Words pause = "Pause";
constexpr Sentence<"position", "length"> event_of = "event {position} of {length}";
constexpr Sentence<"position", "length"> event_of_in_short = "{position} / {length}";
constexpr Sentence<"number"> step_caption = "STEP {number:,}";
constexpr Sentence<"factor"> speed = "{factor}×";
constexpr Words writability = "writability";
constexpr Words system_call = "system call";
constexpr Words difference = "difference";
constexpr Words hidden_future = "hidden until you answer";
constexpr Sentence<"number"> plot_title = "After event {number:,}";
constexpr Sentence<"count"> bytes = "{count:byte|bytes}";
constexpr Sentence<"first", "second"> in_each_run =
    "{first} in the first run and {second} in the second";
constexpr Sentence<"pending"> plot_hint =
    "Pending is {pending}. Shaded spans are unwritable. Drag to scrub, scroll to zoom, and drag "
    "with the right button to pan.";
constexpr Sentence<"message"> following = "following {message}";
constexpr Sentence<"message"> click_to_follow = "Click to follow {message}.";
constexpr Sentence<"release", "title"> run_title = "Netty {release} · {title}";
constexpr Sentence<"number"> channel = "Channel {number}";

// Source and events
constexpr Words source = "SOURCE";
constexpr Words show_source = "Source";
constexpr Words show_stage = "Stage";
constexpr Words show_call_stack = "Call stack";
constexpr Words show_events = "Events";
constexpr Words call_stack = "CALL STACK";
constexpr Words events = "EVENTS";
constexpr Words filter_hint = "filter: m3, app, pending";
constexpr Words no_matches = "No event matches.";
constexpr Words no_events = "No events.";
constexpr Words no_stack_taken = "No stack was taken for this event.";
constexpr Words no_calls = "outside the port";
constexpr Sentence<"count"> outer_calls = "{count} more above";
constexpr Words whole_stack = "The whole stack, by Netty's names";
constexpr Sentence<"method"> in_netty = "In Netty: {method}";
constexpr Sentence<"method"> within_netty = "In Netty: part of {method}";
constexpr Words no_sites = "This trace does not say which lines made its events.";
constexpr Words no_site = "Step forward to see the line of the port that makes each event.";
constexpr Sentence<"file", "line"> no_source =
    "This event comes from {file}, line {line}, which is not part of this highwater.";
constexpr Words line_unknown = "Line unknown: another version recorded this.";
constexpr Sentence<"number"> folded_source = "Folded: you write this in lesson {number}.";
constexpr Words unfold = "Unfold";
constexpr Words your_file = "Your file";

// Lessons
constexpr Sentence<"number", "count"> lesson_of = "LESSON {number} OF {count}";
constexpr Sentence<"number"> optional_lesson = "LESSON {number}, OPTIONAL";
constexpr Sentence<"number", "title"> lesson_name = "{number}. {title}";
constexpr Sentence<"number", "count"> page_of = "page {number} of {count}";
constexpr Words back = "‹ Back";
constexpr Words next = "Next ›";
constexpr Words next_lesson = "Next lesson ›";
constexpr Words replay = "Replay";
constexpr Words edit_run = "Edit this run";
constexpr Words compare_releases = "Compare releases";
constexpr Words compare_runs = "Open in Compare";
constexpr Words predict = "PREDICT";
constexpr Sentence<"label", "reason"> right_answer = "The answer is “{label}”. {reason}";
constexpr Words exercise = "EXERCISE";
constexpr Words not_checked = "not checked yet";
constexpr Sentence<"passed", "total"> tests_pass = "{passed} of {total} pass";
constexpr Words passed = "passed";
constexpr Words optional = "optional";
constexpr Words in_java = "Java";
constexpr Words in_cpp = "C++";
constexpr Words runs_on_netty = "runs on real Netty";
constexpr Words runs_on_port = "runs on the port";
constexpr Words check = "Check";
constexpr Words stop = "Stop";
constexpr Words hint = "Hint";
constexpr Sentence<"number", "count"> hint_of = "HINT {number} OF {count}";
constexpr Words solution = "Solution";
constexpr Words solution_caption = "THE SOLUTION";
constexpr Words show_my_run = "Show my run";
constexpr Words edit_file = "Edit this file in your own editor:";
constexpr Words file_to_come = "Check creates this file for you to edit:";
constexpr Words copy_path = "Copy path";
constexpr Sentence<"path"> copied_path = "Copied {path}";
constexpr Words steps_so_far = "The test's steps; the last is where it stopped:";
constexpr Words spoiler = "This page shows the exercise's answer. It opens once your own passes.";
constexpr Words show_anyway = "Show it anyway";
constexpr Words my_run = "My run";
constexpr Words reference_run = "The solution's run";
constexpr Sentence<"page", "lesson", "pages"> no_such_page =
    "--page {page}: lesson {lesson} has {pages:page|pages}";

// Compare
constexpr Words first_difference = "First difference";
constexpr Words no_difference = "No difference";
constexpr Words open_other = "Open…";
constexpr Words other_run = "Other run";
constexpr Words use_sandbox = "From sandbox";
constexpr Words both_runs = "both runs";
constexpr Words back_to_lesson = "‹ Lesson";

// The sandbox
constexpr Words untitled = "sandbox.scenario";
constexpr Words first_scenario =
    "# Press the buttons above, or edit this.\nsndbuf 4096\nwatermarks 2048 4096\n\napp write 1000 "
    "x6\napp flush\nloop run\n";
constexpr Words blank_scenario = "sndbuf 4096\nwatermarks 2048 4096\n\n";
constexpr Sentence<"file"> unsaved = "{file} •";
constexpr Words new_scenario = "New";
constexpr Words undo = "Undo";
constexpr Words redo = "Redo";
constexpr Words scenario_copied = "Copied the scenario's text.";
constexpr Sentence<"step"> adds_step = "Adds the step “{step}”";
constexpr Words actor_hint = "Who makes the next call: a thread, or a listener";
constexpr Words form_hint = "The kind of message to write";
constexpr Words channel_hint = "The channel that the next step is about";
constexpr Words usual_promise = "with a listener";
constexpr Words promise_hint = "The next write's promise: with a listener, with none, or void";
constexpr Words no_guard = "no guard";
constexpr Words guard_hint = "Whether the next write asks isWritable first";
constexpr Words more_steps = "more";
constexpr Words more_steps_hint = "Steps that read, block and wait, and those that handlers need";
constexpr Words set_up = "set-up";
constexpr Words set_up_hint = "Adds channels, a limit or a handler, above the steps";
constexpr Control message_size{"bytes", "The size of the next write, read or limit"};
constexpr Control repetitions{"times", "How often the next write or task is repeated"};
constexpr Control low_mark{"low mark", "An unwritable channel recovers once pending is below this"};
constexpr Control high_mark{"high mark", "The channel turns unwritable once pending is above this"};
constexpr Control send_buffer_size{"send buffer",
                                   "The bytes that the kernel holds before it refuses more"};
constexpr Control spin_count{"spin count",
                             "The socket writes in a row after which the loop turns to other work"};
constexpr Words settings_unknown = "The settings show once the errors are mended.";
constexpr Sentence<"step"> will_fork = "Acting now forks the run after step {step}.";
constexpr Words forked = "Forked. Undo brings the old steps back.";
constexpr Words before_fork = "before the fork";
constexpr Words after_fork = "after the fork";
constexpr Words compare_branches = "Compare";
constexpr Sentence<"line", "text"> line_note = "Line {line}: {text}";
constexpr Sentence<"file"> draft_resumed = "Your unsaved edits to {file} are back.";
constexpr Sentence<"file"> draft_resumed_over_newer_file =
    "Your unsaved edits to {file} are back, but the file has changed since. Undo shows the file.";
constexpr Words draft_kept = "Your unsaved scenario is kept: see Drafts, under Open.";

// The sandbox's buttons. Those that are a step's own words are not here.
constexpr Words set_marks = "marks";
constexpr Words read_all = "read all";
constexpr Words limit_calls = "limit";
constexpr Words no_limit = "no limit";

}  // namespace highwater::text::words
