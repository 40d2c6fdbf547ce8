#pragma once

#include <array>

#include "highwater/text/sentence.hpp"

// What a diagnosis says besides its findings' causes, which are in rule_words.hpp.
namespace highwater::text::words::report {

// Who holds the bytes

constexpr Words no_channels = "There is no channel in this run.";
constexpr Words memory_ran_out = "Direct memory ran out.";
constexpr Words nothing_waits = "No bytes are waiting to be sent.";
constexpr Sentence<"bytes"> nothing_waits_now =
    "No bytes are waiting to be sent now. At the worst, one channel held {bytes}.";
constexpr Words waiting_unknown = "This run does not say how much is waiting to be sent.";
constexpr Words nothing_counted =
    "Netty counts no pending bytes. This run does not show whether any wait uncounted, as in a "
    "handler.";
constexpr Sentence<"pending"> only_counted =
    "Netty counts {pending} as pending. This run does not show where those bytes wait.";
constexpr Sentence<"channel", "bytes"> handlers_held =
    "{channel} had {bytes} in its handlers when they were last looked into.";
constexpr Sentence<"bytes"> besides_handlers =
    "Apart from that, at least {bytes} is waiting to be sent.";
constexpr Sentence<"bytes", "place"> only_channel_holds =
    "The channel has {bytes} waiting to be sent, {place}.";
constexpr Sentence<"channel", "bytes", "place"> one_holds_all =
    "{channel} holds all that is waiting to be sent: {bytes}, {place}.";
constexpr Sentence<"channel", "bytes", "all", "place"> one_holds_most =
    "{channel} holds {bytes} of {all} waiting to be sent, {place}.";
constexpr Sentence<"channels", "all", "bytes"> many_hold =
    "{channels:channel|channels} have {all} waiting to be sent, and the fullest has {bytes}.";
constexpr Sentence<"bytes"> at_least = "at least {bytes}";
constexpr Sentence<"bytes"> held_earlier = "was {bytes}";

// By trace::Place.
constexpr std::array<Words, 4> places{"tasks", "handlers", "unflushed", "flushed"};
constexpr std::array<Words, 4> all_at{"all of it in tasks", "all of it in handlers",
                                      "none of it flushed", "all of it flushed"};
constexpr std::array<Words, 4> most_at{"the largest part in tasks", "the largest part in handlers",
                                       "the largest part unflushed", "the largest part flushed"};

constexpr Words one_large_message = "one large message";
constexpr Words stream_waits = "a stream in a handler";
constexpr Words users_bit = "a user's bit is set";
constexpr Words reading_paused = "auto-read is off";
constexpr Sentence<"remark"> only_a_remark = "none ({remark})";

// Loops

constexpr Words loop_asleep = "waiting for work";
constexpr Words loop_dozing = "asleep, with work to do";
constexpr Words loop_awake = "awake";
constexpr Words loop_blocked = "blocked";
constexpr Words loop_crowded = "behind with its tasks";
constexpr Words loop_was_troubled = "was held up earlier";
constexpr Words unknown = "unknown";

// Evidence

constexpr Words pending = "pending";
constexpr Sentence<"pending", "times"> times_the_mark =
    "{pending:,}, or {times:,} times the high mark";
constexpr Words marks = "marks";
constexpr Sentence<"low", "high"> marks_writable = "{low:,} and {high:,}; writable";
constexpr Sentence<"low", "high"> marks_unwritable = "{low:,} and {high:,}; unwritable";
constexpr Sentence<"low", "high"> both_marks = "{low:,} and {high:,}";
constexpr std::array<Words, 4> load_labels{"in tasks", "in handlers", "unflushed", "flushed"};
constexpr Sentence<"messages", "bytes"> load = "{messages:message|messages}, {bytes}";
constexpr Sentence<"messages"> unweighed_load = "{messages:message|messages} of unknown size";
constexpr Words pipeline = "pipeline";
constexpr Words loop = "loop";
constexpr Sentence<"loop", "tasks"> loop_with_tasks = "{loop}, with {tasks:task|tasks} waiting";
constexpr Words running_task = "its task";
constexpr Words thread_is_in = "it is in";
constexpr Words written_by = "written by";
constexpr Words held_in = "held in";
constexpr Sentence<"handler", "field", "load"> field_holds =
    "the field `{field}` of {handler}: {load}";
constexpr Sentence<"handler", "stream", "load"> stream_holds = "{stream} of {handler}: {load}";
constexpr Words closed_by = "closed by";
constexpr Words auto_read = "auto-read";
constexpr Sentence<"source"> source_reads = "is on for the source, {source}";
constexpr Sentence<"source"> wrong_one_paused =
    "is OFF for this channel, but ON for the source, {source}, which is the one to pause";
constexpr Words own_tasks = "own tasks";
constexpr Words late_writes = "late writes";
constexpr Words system_calls = "system calls";
constexpr Sentence<"calls"> in_that_second = "{calls:,} in that second";
constexpr Words overtaken_writes = "overtaken";
constexpr Words nested_writes = "nested writes";
constexpr Words unheard_failures = "unheard";
constexpr Sentence<"writes"> count_of_writes = "{writes:write|writes} in all";
constexpr Words peer = "peer";
constexpr Sentence<"time"> silent_for = "had taken nothing in the {time} before the close";
constexpr Sentence<"time", "pause"> silent_but_reading =
    "was probably still reading: it had paused for {time}, and had come back from a pause of "
    "{pause} earlier";
constexpr Words the_check = "the check";
constexpr Words the_signal = "the signal";
constexpr Words the_wait = "the wait";
constexpr Sentence<"position"> at_event = "event {position:,}";
constexpr Words listener_marks = "listener";
constexpr Words children_marks = "its children";
constexpr Words high_marks = "high marks";
constexpr Sentence<"bytes"> in_all = "{bytes} in all";
constexpr Words memory_limit = "memory limit";

// What cannot be told

/// By trace::Aspect.
constexpr std::array<Words, 16> facts{"the pending bytes",  "the channel's writability",
                                      "the water marks",    "the outbound buffer's entries",
                                      "the task queues",    "the pipeline",
                                      "what handlers hold", "the send buffer's level",
                                      "OP_WRITE",           "the reads",
                                      "the threads' waits", "the timers",
                                      "the pools",          "the system calls",
                                      "the calls",          "who listens to promises"};
constexpr Words a_run = "a recording over time";
constexpr Words every_event = "a recording of every event";
constexpr Words call_stacks = "the call stacks";
constexpr Words weights = "what the queued objects weigh";
constexpr Words all_charges = "each charge of a channel at rest";
constexpr Words the_listener = "the listening channel";
constexpr Words the_memory_limit = "the limit on direct memory";
constexpr Sentence<"facts"> all_of = "{facts:, | and }";

// In a terminal

constexpr Words channel_column = "channel";
constexpr Words held_column = "held";
constexpr Words counted_column = "Netty counts";
constexpr Words where_column = "where";
constexpr Words finding_column = "finding";
constexpr Words unknown_amount = "an unknown amount";
constexpr Sentence<"remark"> remark = "Worth knowing: {remark}.";
constexpr Sentence<"channel", "remark"> remark_on = "{channel} has no finding ({remark}).";
constexpr Words closed = "closed";
constexpr Sentence<"channels", "bytes"> more_healthy =
    "{channels:more channel holds|more channels hold} {bytes}, with no finding.";
constexpr Sentence<"channels", "bytes", "troubled"> more_channels =
    "{channels:more channel holds|more channels hold} {bytes}, with findings on {troubled:,}.";
constexpr Sentence<"loop", "state", "tasks"> loop_line =
    "Event loop \"{loop}\": {state}. Tasks in its queue: {tasks}.";
constexpr Words problem = "PROBLEM";
constexpr Words note = "NOTE";
constexpr Sentence<"severity", "rule", "title"> heading = "{severity} {rule}: {title}";
constexpr Sentence<"channel", "summary"> on_channel = "{channel}: {summary}";
constexpr Sentence<"names"> also_on = "The same on {names:, | and }.";
constexpr Sentence<"channels"> others = "{channels:other|others}";
constexpr Sentence<"repair"> repair = "Repair: {repair}";
constexpr Sentence<"lesson", "position"> where_to_look =
    "Lesson {lesson} explains it. To watch it, use `show` with `--at {position}`.";
constexpr Sentence<"lesson"> lesson_explains = "Lesson {lesson} explains it.";
constexpr Words no_findings = "No rule found anything wrong.";
constexpr Sentence<"rules", "needs"> cannot_tell_of = "{rules:, | and }, without {needs}";
constexpr Words none_that_could = "Nothing wrong was found, but not every rule could be checked.";
constexpr Sentence<"rules", "needs"> cannot_tell =
    "Cannot tell: {rules:, |, }. That would need {needs}.";
constexpr Words trace_to_report = "-o cannot be standard output, which the diagnosis takes";
constexpr Words every_event_of_lesson =
    "--every-event is for a scenario, a trace or a program, not a lesson";
constexpr Words at_the_end = "At the end";
constexpr Sentence<"events"> every_event_option =
    "{events:,} repetitive events were left out; `--every-event` tells them too.";

}  // namespace highwater::text::words::report
