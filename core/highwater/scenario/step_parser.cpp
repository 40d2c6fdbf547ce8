#include "highwater/scenario/step_parser.hpp"

#include <fmt/core.h>

#include <array>
#include <iterator>
#include <limits>

#include "highwater/scenario/action_parser.hpp"
#include "highwater/scenario/letters.hpp"
#include "highwater/scenario/limits.hpp"
#include "highwater/scenario/set_up_parser.hpp"
#include "highwater/scenario/spelling.hpp"
#include "highwater/text/scenario_words.hpp"

namespace highwater::scenario {
namespace {

constexpr ByteCount all_bytes = std::numeric_limits<ByteCount>::max();

// Not any name will do, or a slip for "loop" would quietly be another thread.
constexpr auto thread_names =
    std::to_array<std::string_view>({"app", "worker", "main", "business", "producer", "thread"});

ThreadActs parse_loop_step(LineReader& line) {
    if (line.sees_number()) {
        line.fail(words::loop_takes_no_number);
    }
    return {"loop", parse_action(line, /*is_loop_step=*/true)};
}

ThreadActs parse_thread_step(LineReader& line, std::string_view name) {
    std::string thread(name);
    if (const auto number = line.numbered(name, words::the_thread_number, {0, limits::java_int})) {
        thread += std::to_string(*number);
    } else {
        line.skip(name);
    }
    line.echo(thread);
    return {thread, parse_action(line, /*is_loop_step=*/false)};
}

Trigger parse_trigger(LineReader& line) {
    const bool name_is_first = line.sees("m");
    std::int64_t message = name_is_first ? parse_message_name(line) : 0;
    const std::string_view trigger =
        name_is_first ? line.expect(words::the_word_done, {"done"}, advice::for_trigger)
                      : line.expect(words::a_trigger, {"writable", "unwritable", "done"},
                                    advice::for_trigger);
    if (trigger == "done") {
        message = name_is_first ? message : parse_message_name(line);
        line.echo(fmt::format("m{}", message));
    }
    return {message, trigger == "writable"};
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

decltype(Step::what) parse_peer_step(LineReader& line) {
    if (line.expect(words::what_the_peer_does, {"read", "reset"}, advice::for_peer) == "reset") {
        return PeerResets{};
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
    std::vector<std::string_view> first_words{"app", "loop", "peer",   "socket",
                                              "on",  "wait", "repeat", "end"};
    std::ranges::copy(set_up_words(), std::back_inserter(first_words));

    LineReader ahead = line;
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

decltype(Step::what) parse_what_happens(LineReader& line) {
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
    if (line.accept("on")) {
        const Trigger trigger = parse_trigger(line);
        line.skip("loop");  // It goes without saying.
        return Reaction{trigger, parse_action(line, /*is_loop_step=*/false)};
    }
    if (line.accept("peer")) {
        return parse_peer_step(line);
    }
    if (!line.accept("socket")) {
        fail_at_first_word(line);
    }
    line.expect(words::the_socket_setting, {"limit"});
    return SocketLimit{accept_no_limit(line, "none")
                           ? all_bytes
                           : line.number(words::the_bytes, {0, all_bytes, Measure::setting})};
}

}  // namespace

bool sees_step(const LineReader& line) {
    return !line.sees_any({"loop", "wait", "on", "peer", "socket"}).empty() ||
           !line.sees_any(thread_names).empty();
}

Step parse_step(LineReader& line) {
    auto what = parse_what_happens(line);
    line.expect_end();
    return {line.line_number(), line.clean_text(), std::move(what)};
}

}  // namespace highwater::scenario
