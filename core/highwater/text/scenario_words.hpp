#pragma once

#include "highwater/text/sentence.hpp"

// Internal: the errors and warnings of a scenario.
namespace highwater::text::words {

// Any word or number
inline constexpr Sentence<"what"> expected = "expected {what}";
inline constexpr Sentence<"what", "typed"> expected_after = "expected {what} after {typed}";
inline constexpr Sentence<"what", "typed"> expected_but_found =
    "expected {what}, but found {typed}";
inline constexpr Sentence<"what", "typed", "letter", "code"> found_impostor =
    "expected {what}, but found {typed}, whose {letter} is U+{code} and not a Latin letter";
inline constexpr Sentence<"word", "typed"> one_word_too_many =
    "{word} is one word too many after {typed}";
inline constexpr Sentence<"fault", "advice"> with_advice = "{fault}; {advice}";
inline constexpr Sentence<"fault", "word"> with_guess = "{fault}; did you mean {word}?";
inline constexpr Sentence<"fault", "choices"> with_choices = "{fault}; the choices are {choices}";
inline constexpr Sentence<"what", "least", "most"> number_in_range =
    "{what} (a whole number from {least} to {most})";
inline constexpr Sentence<"typed", "what"> takes_no_unit =
    "{typed} is not understood: {what} can have no unit";
inline constexpr Sentence<"typed", "what"> takes_size_units =
    "{typed} is not understood: {what} can have the units k, m and g";
inline constexpr Sentence<"typed", "what"> takes_time_units =
    "{typed} is not understood: {what} can have the units ms, s, min and h";
inline constexpr Sentence<"typed", "what"> unclear_point =
    "the point in {typed} could group digits or start a fraction; write {what} without it";
inline constexpr Sentence<"what", "typed", "below", "above"> not_whole =
    "{what} must be a whole number, and {typed} lies between {below} and {above}";
inline constexpr Sentence<"what", "least", "most", "typed"> out_of_range =
    "{what} must be from {least} to {most}, and {typed} is not";
inline constexpr Sentence<"typed", "what"> is_a_rate =
    "{typed} is a rate, and {what} is only an amount";

// Actions
inline constexpr Words a_component_size = "a component's size";
inline constexpr Sentence<"most"> too_many_components =
    "a composite may have at most {most} components";
inline constexpr Sentence<"most"> message_too_large = "a message may have at most {most} bytes";
inline constexpr Words the_times = "the number of times";
inline constexpr Sentence<"typed", "one", "other"> size_or_count =
    "{typed} can be read in two ways; write \"{other} x{one}\" for {one} messages of {other} "
    "bytes, or \"{one} x{other}\" for {other} messages of {one} bytes";
inline constexpr Words the_message_size = "the message's size";
inline constexpr Words one_size_only =
    R"(a message has one size; write "composite" in front for several components)";
inline constexpr Words a_size_or_kind = "a size or a kind of message";
inline constexpr Words the_user_bit = "the user bit";
inline constexpr Words what_to_do_with_bit = "what to do with the bit";
inline constexpr Words whether_writable = "whether it is writable";
inline constexpr Words an_action = "an action";
inline constexpr Sentence<"verb"> loop_alone =
    R"("{verb}" is a step of the event loop alone; write "loop {verb}")";
inline constexpr Words sizes_need_plus =
    R"(a composite's sizes have plus signs between them, as in "composite 10+20")";
inline constexpr Words a_message_number = "a message's number";
inline constexpr Words a_message_name = "a message's name, such as m1";
inline constexpr Words the_low_mark = "the low mark";
inline constexpr Words the_high_mark = "the high mark";
inline constexpr Sentence<"typed"> comma_in_marks =
    "expected the high mark after {typed}; if the comma parts two marks, put a space after it";
inline constexpr Sentence<"low", "high"> marks_reversed =
    "the low mark, {low}, is above the high mark, {high}; the low one comes first";

// Set-up lines
inline constexpr Words a_switch = "a switch";
inline constexpr Words a_version = "a Netty version, such as 4.1.118";
inline constexpr Words a_handler = "a handler";
inline constexpr Words the_threshold = "the threshold";
inline constexpr Words the_send_buffer = "the send buffer's size";
inline constexpr Words the_spin_count = "the spin count";
inline constexpr Words what_to_show = R"("pool", the one thing to show)";
inline constexpr Sentence<"typed", "model"> nearest_model =
    "Netty {typed} is played as {model}, the nearest model";

// Steps
inline constexpr Words loop_takes_no_number =
    "\"loop\" is the one event loop, and takes no number; to repeat steps, put them between "
    "\"repeat N\" and \"end\"";
inline constexpr Words the_thread_number = "the thread's number";
inline constexpr Words the_word_done = R"("done")";
inline constexpr Words a_trigger = "a trigger";
inline constexpr Sentence<"word"> bytes_or_word = "a number of bytes or {word}";
inline constexpr Words what_the_peer_does = "what the peer does";
inline constexpr Words the_bytes = "the number of bytes";
inline constexpr Words all_and_none = R"("all" and "x0" contradict each other)";
inline constexpr Sentence<"typed", "verb"> needs_a_thread =
    R"({typed} needs a thread in front, as in "loop {verb}")";
inline constexpr Sentence<"typed"> not_a_thread =
    "{typed} is not a thread; write \"loop\" for the event loop, or \"app\", \"app2\", \"worker\" "
    "or \"main\" for others";
inline constexpr Words a_step = "a step or a set-up line";
inline constexpr Words the_wait = "the wait in milliseconds";
inline constexpr Words the_socket_setting = R"("limit", the socket's one setting)";

// The whole file
inline constexpr Sentence<"typed"> set_up_too_late =
    "{typed} is a set-up line, and must come before the first step";
inline constexpr Sentence<"typed"> marks_too_late =
    "{typed} is a set-up line, and must come before the first step; to change the marks, write "
    "\"loop watermarks LOW HIGH\"";
inline constexpr Sentence<"most", "things"> too_much_in_all =
    "a scenario may have at most {most} {things} in all";
inline constexpr Words of_steps = "steps";
inline constexpr Words of_actions = "actions";
inline constexpr Words of_message_bytes = "bytes of messages";
inline constexpr Sentence<"most"> scenario_too_large = "a scenario may have at most {most} bytes";
inline constexpr Words repeat_without_end = R"(this "repeat" has no "end")";
inline constexpr Sentence<"typed", "line"> set_twice = "{typed} was set on line {line} already";
inline constexpr Sentence<"most"> too_many_handlers = "a scenario may have at most {most} handlers";
inline constexpr Words the_rounds = "the number of rounds";
inline constexpr Sentence<"typed", "release"> not_in_release =
    "{typed} is not available with Netty {release}";
inline constexpr Sentence<"most"> more_errors =
    "this line is wrong too, but only {most} errors are listed";
inline constexpr Words binary_scenario = "the file is binary or UTF-16; save it as UTF-8 text";
inline constexpr Words zero_byte = "the line holds a zero byte, so the file is damaged or binary";
inline constexpr Words open_comment = R"(this "/*" has no "*/")";
inline constexpr Words end_without_repeat = R"(this "end" has no "repeat")";
inline constexpr Sentence<"most"> too_many_calls =
    "a scenario may make at most {most} system calls in all";
inline constexpr Sentence<"most"> too_many_visits =
    "system calls and state lines may visit at most {most} buffers in all; keep fewer messages "
    "waiting, or write xN in place of a repeat";
inline constexpr Sentence<"most"> too_many_events = "a trace may have at most {most} events";

// Steps that can never have an effect
inline constexpr Sentence<"step", "reason"> no_effect = "{step} has no effect: {reason}";
inline constexpr Sentence<"step", "reason"> never_fires = "{step} never fires: {reason}";
inline constexpr Sentence<"step"> never_played =
    R"({step} is never played: it is inside a "repeat 0")";
inline constexpr Sentence<"step"> can_only_fail =
    "{step} can only fail: no encoder turns the object into bytes; add the set-up line \"handler "
    "encoder\"";
inline constexpr Words no_times = "x0 does it no times";
inline constexpr Words already_closed = "the channel is closed by then";
inline constexpr Words already_detached = "the channel is closed or shut down by then";
inline constexpr Words never_writable = "no later writability event finds the channel writable";
inline constexpr Words never_unwritable = "no later writability event finds the channel unwritable";
inline constexpr Sentence<"message"> nothing_is_written =
    "there is no m{message}, since nothing is written";
inline constexpr Sentence<"message", "last"> past_last_write =
    "there is no m{message}, since the last write is m{last}";
inline constexpr Words nothing_to_read =
    "nothing is written yet, and the peer reads only what is there";
inline constexpr Words reads_no_bytes = "it reads no bytes";
inline constexpr Words no_time_passes = "no time passes";
inline constexpr Words reset_already = "the peer has reset already";
inline constexpr Sentence<"most"> more_warnings =
    "this line has a warning too, but only {most} are listed";
inline constexpr Sentence<"message"> void_takes_no_listener =
    "m{message} has the void promise, which takes no listener";
inline constexpr Sentence<"message"> armed_too_late =
    "m{message} is done before this line; put it above the step that finishes m{message}";
inline constexpr Sentence<"message"> ends_before_listener =
    "the scenario ends before the listener of m{message} has run";
inline constexpr Words not_written_yet = "no such message has been written by then";
inline constexpr Words void_cannot_be_cancelled =
    "that write has the void promise, which cannot be cancelled";
inline constexpr Words done_already = "that write is done by then";
inline constexpr Words bit_set_already = "that bit is set already";
inline constexpr Words bit_clear_already =
    R"(that bit is clear already; "set" makes the channel unwritable)";

}  // namespace highwater::text::words
