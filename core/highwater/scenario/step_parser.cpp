#include "highwater/scenario/step_parser.hpp"

#include <fmt/core.h>

#include <array>
#include <iterator>
#include <limits>

#include "highwater/scenario/action_parser.hpp"
#include "highwater/scenario/letters.hpp"
#include "highwater/scenario/limits.hpp"
#include "highwater/scenario/message_parser.hpp"
#include "highwater/scenario/set_up_parser.hpp"
#include "highwater/scenario/spelling.hpp"
#include "highwater/text/scenario_words.hpp"

namespace highwater::scenario {
namespace {

constexpr ByteCount all_bytes = std::numeric_limits<ByteCount>::max();

// Not any name will do, or a slip for "loop" would quietly be another thread.
constexpr auto thread_names = std::to_array<std::string_view>(
    {"app", "worker", "main", "business", "producer", "thread", "executor"});

using Happening = decltype(Step::what);

ThreadActs parse_loop_step(LineReader& line) {
    if (line.sees_number()) {
        line.fail(words::loop_takes_no_number);
    }
    return {"loop", parse_action(line, Actor::loop)};
}

ThreadActs parse_thread_step(LineReader& line, std::string_view name) {
    return {parse_thread_name(line, name),
            parse_action(line, name == "executor" ? Actor::executor : Actor::application)};
}

struct TriggerWord {
    std::string_view word;
    Trigger trigger;
};

constexpr auto trigger_table = std::to_array<TriggerWord>({
    {"writable", {.writable = true}},
    {"unwritable", {}},
    {"done", {}},
    {"read", {.event = Trigger::Event::read}},
    {"read-complete", {.event = Trigger::Event::read_complete}},
    {"idle", {.event = Trigger::Event::idle}},
});

Trigger parse_trigger(LineReader& line) {
    static const auto triggers = words_in(trigger_table);
    const bool name_is_first = line.sees("m");
    std::int64_t message = name_is_first ? parse_message_name(line) : 0;
    const std::string_view trigger =
        name_is_first ? line.expect(words::the_word_done, {"done"}, advice::for_trigger)
                      : line.expect(words::a_trigger, triggers, advice::for_trigger);
    if (trigger != "done") {
        return row_of(trigger, trigger_table).trigger;
    }
    message = name_is_first ? message : parse_message_name(line);
    line.echo(fmt::format("m{}", message));
    return {.done_message = message};
}

Reaction parse_reaction(LineReader& line, bool is_standing, bool names_channel) {
    const Trigger trigger = parse_trigger(line);
    if (trigger.done_message != 0 && (is_standing || names_channel)) {
        line.fail(is_standing ? words::done_only_once : words::done_has_no_channel);
    }
    line.skip("loop");  // It goes without saying.
    return {trigger, parse_action(line, Actor::reaction), is_standing};
}

/// Reading or waiting N times within one step is doing N times as much, and is echoed so.
std::int64_t parse_repeatable(LineReader& line, const Fact& what, const LineReader::Range& range) {
    const std::size_t start = line.place();
    const std::int64_t once = line.quantity(what, range).value;
    const std::int64_t times = parse_times(line).value_or(1);
    if (times > 0 && once > range.most / times) {
        line.fail(
            words::out_of_range.fact(what, range.least, range.most, line.quoted_since(start)));
    }
    line.echo(std::to_string(once * times));
    return once * times;
}

/// Takes the one word that stands for no limit, unless there is a number instead.
bool accept_no_limit(LineReader& line, std::string_view word) {
    const bool is_word = line.at_end() || is_alphabetic(line.rest().front());
    if (is_word) {
        line.expect(words::bytes_or_word.fact(quote(word)), {word});
    }
    return is_word;
}

ThreadActs parse_peer_send(LineReader& line, int channel) {
    Action action{.what = Call::send,
                  .channel = channel,
                  .amount = parse_size(line, {1, limits::message_bytes})};
    line.echo(std::to_string(action.amount));
    if (const auto times = parse_times(line)) {
        action.times = *times;
        line.echo(fmt::format("x{}", *times));
    }
    return {"peer", action};
}

Happening parse_peer_step(LineReader& line, int channel) {
    const std::string_view verb =
        line.expect(words::what_the_peer_does, {"read", "send", "reset"}, advice::for_peer);
    if (verb == "reset") {
        return PeerResets{};
    }
    if (verb == "send") {
        return parse_peer_send(line, channel);
    }
    if (!accept_no_limit(line, "all")) {
        return PeerReads{parse_repeatable(line, words::the_bytes, {0, all_bytes})};
    }
    if (parse_times(line) == 0) {
        line.fail(words::all_and_none);
    }
    return PeerReads{all_bytes};
}

[[noreturn]] void fail_at_first_word(const LineReader& line) {
    std::vector<std::string_view> first_words{"app",      "loop",     "peer", "socket", "on",
                                              "whenever", "executor", "wait", "repeat", "end"};
    std::ranges::copy(set_up_words(), std::back_inserter(first_words));

    LineReader ahead = line;
    if (parse_channel(ahead) != usual_channel) {
        line.fail(words::channel_comes_second.fact(ahead.clean_text()));
    }
    while (ahead.skip("channel")) {
    }
    if (const std::string_view verb = ahead.sees_any(verbs()); !verb.empty()) {
        line.fail(words::needs_a_thread.fact(line.quoted_word(), verb));
    }
    ahead.skip_letters(ahead.peek().size());
    if (!ahead.sees_any(verbs()).empty() && nearest_word(line.peek(), first_words).empty()) {
        line.fail(words::not_a_thread.fact(line.quoted_word()));
    }
    line.fail_expecting(words::a_step, first_words, advice::for_first_word);
}

/// `channel` is set if a trigger, the peer or the socket names one.
Happening parse_what_happens(LineReader& line, int& channel) {
    if (line.accept("loop")) {
        return parse_loop_step(line);
    }
    if (line.accept("wait")) {
        return Wait{parse_repeatable(line, words::the_wait,
                                     {0, limits::wait_milliseconds, Measure::milliseconds})};
    }
    if (const std::string_view name = line.sees_any(thread_names); !name.empty()) {
        return parse_thread_step(line, name);
    }
    const std::string_view first = line.sees_any({"on", "whenever", "peer", "socket"});
    if (first.empty()) {
        fail_at_first_word(line);
    }
    line.accept(first);
    channel = parse_channel(line);
    if (first == "on" || first == "whenever") {
        return parse_reaction(line, first == "whenever", channel != usual_channel);
    }
    if (first == "peer") {
        return parse_peer_step(line, channel);
    }
    line.expect(words::the_socket_setting, {"limit"});
    return SocketLimit{accept_no_limit(line, "none")
                           ? all_bytes
                           : line.number(words::the_bytes, {0, all_bytes, Measure::setting})};
}

void expect_size_known(const LineReader& line, const Step& step) {
    const Action* action = step.action();
    const Write* write = action != nullptr ? std::get_if<Write>(&action->what) : nullptr;
    const auto* reaction = std::get_if<Reaction>(&step.what);
    const bool follows_read =
        reaction != nullptr && reaction->trigger.event == Trigger::Event::read;
    if (write != nullptr && write->payload == Payload::as_read && !follows_read) {
        line.fail(words::it_needs_a_read);
    }
}

}  // namespace

bool sees_step(const LineReader& line) {
    return !line.sees_any({"loop", "wait", "on", "whenever", "peer", "socket"}).empty() ||
           !line.sees_any(thread_names).empty();
}

Step parse_step(LineReader& line) {
    Step step;
    step.what = parse_what_happens(line, step.channel);
    line.expect_end();
    expect_size_known(line, step);
    step.line = line.line_number();
    step.text = line.clean_text();
    return step;
}

}  // namespace highwater::scenario
