#pragma once

#include "highwater/text/sentence.hpp"

// What is said of files that are read and written.
namespace highwater::text::words {

constexpr Words standard_input = "standard input";
constexpr Words empty_input = "the file is empty, so there is nothing to play";
constexpr Sentence<"file", "line", "text"> warning = "{file}:{line}: warning: {text}";

// A file of the wrong sort
constexpr Sentence<"file"> is_heap_dump =
    "{file} is a Java heap dump, and not a scenario. Give it to `highwater diagnose`, as "
    "lessons/in-your-service.md shows.";
constexpr Sentence<"file"> is_portable_heap_dump =
    "{file} is a heap dump of OpenJ9's, which has no fields in it. lessons/in-your-service.md says "
    "how to look at a service by hand.";
constexpr Sentence<"file"> is_heap_histogram =
    "{file} is a histogram of a Java heap, which highwater does not read. "
    "lessons/in-your-service.md says how to take a whole dump, which it does.";
constexpr Sentence<"file"> is_thread_dump =
    "{file} is a Java thread dump, which highwater does not read. lessons/in-your-service.md says "
    "what to look for in it.";
constexpr Sentence<"file"> is_stack_trace =
    "{file} is a Java stack trace, not a trace of highwater's. lessons/in-your-service.md says how "
    "to find where a service's writes are stuck.";
constexpr Sentence<"file"> is_log =
    "{file} is a log, which highwater does not read. lessons/in-your-service.md says how to find "
    "where a service's writes are stuck.";
constexpr Sentence<"file"> is_flight_recording =
    "{file} is a Java Flight Recorder file, which highwater does not read. "
    "lessons/in-your-service.md says what to measure in a service.";
constexpr Sentence<"file"> is_packet_capture =
    "{file} is a packet capture, which highwater does not read. lessons/in-your-service.md says "
    "what to measure in a service.";
constexpr Sentence<"file"> is_source_code =
    "{file} is source code, not a scenario or a trace. `highwater check` tests an answer to an "
    "exercise, and docs/scenarios.md says how to script a program's writes.";
constexpr Sentence<"file"> is_program =
    "{file} is a compiled program, which highwater does not run. docs/scenarios.md says how to "
    "script its writes.";
constexpr Sentence<"file"> is_transcript =
    "{file} is a transcript, which `highwater transcript` prints and nothing reads. Give the "
    "scenario that it came from.";
constexpr Sentence<"file"> is_narration =
    "{file} is a narration, which `highwater show --text` prints and nothing reads. Give the "
    "scenario or the trace that it came from.";
constexpr Sentence<"file"> is_chrome_export =
    "{file} is in Chrome's trace format, which highwater writes but does not read. Open it in "
    "Perfetto, or give the scenario or the .hwtrace file that it came from.";
constexpr Sentence<"file"> is_spread_trace =
    "{file} is a trace that was laid out anew. A trace starts with its header, has one JSON object "
    "on each line, and ends each line with a line feed: see docs/trace-format.md.";
constexpr Sentence<"file"> is_other_json =
    "{file} is JSON, but not a trace: docs/trace-format.md describes the header that a trace "
    "starts with.";
constexpr Sentence<"file"> is_picture =
    "{file} is a picture. Give a scenario or a trace; `highwater show FILE --png OUT` makes a "
    "picture of one.";
constexpr Sentence<"file"> is_archive =
    "{file} is an archive, or is packed in a way that highwater cannot undo. Unpack it, and give "
    "the scenario or the trace inside; a single gzipped file opens as it is.";
constexpr Sentence<"file"> is_document =
    "{file} is a document, not a scenario or a trace. A scenario is plain text, as "
    "docs/scenarios.md describes.";
constexpr Sentence<"file"> is_wide_text = "{file} is UTF-16 or UTF-32 text. Save it as UTF-8.";
constexpr Sentence<"file"> is_other_binary =
    "{file} is a binary file, not a scenario or a trace. Both are text: see docs/scenarios.md and "
    "docs/trace-format.md.";
constexpr Sentence<"file"> is_other_text =
    "{file} is text, but not a scenario or a trace: hardly any of its lines is a step. "
    "docs/scenarios.md lists the steps.";
constexpr Sentence<"file"> is_trace =
    "{file} is a trace, and here a scenario is needed. `highwater show` opens a trace, and with "
    "--text narrates it.";
constexpr Sentence<"file"> is_scenario =
    "{file} is a scenario, though it is named as a trace. Rename it to end in .scenario; "
    "`highwater record` makes a trace of it.";

// Gzip
constexpr Sentence<"file"> damaged_gzip = "{file} is gzipped, and its packed data is damaged.";
constexpr Sentence<"file"> scenario_cut_short =
    "{file} is gzipped, and ends before its packed data does.";
constexpr Words trace_cut_short = "The gzipped file ends too early, so the run may be cut short.";

// Output
constexpr Words output_unnamed = "The output's name is empty. Give the name of a file.";
constexpr Sentence<"file"> output_is_folder =
    "{file} names a folder. Give the name of a file in it.";
constexpr Sentence<"file"> output_is_scenario =
    "{file} is a scenario, or is named as one; choose another name for the output";

// The disk
using Failure = Sentence<"file", "cause">;
constexpr Failure cannot_read = "Cannot read {file}: {cause}.";
constexpr Failure cannot_save = "Cannot write {file}: {cause}.";
constexpr Failure cannot_lock = "Cannot lock {file}: {cause}.";
constexpr Failure cannot_create = "Cannot create the folder {file}: {cause}.";
constexpr Failure cannot_create_in = "Cannot create a folder in {file}: {cause}.";

}  // namespace highwater::text::words
