#include "highwater/scenario/action_parser.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "highwater/scenario/letters.hpp"
#include "highwater/scenario/limits.hpp"
#include "highwater/scenario/spelling.hpp"
#include "highwater/text/scenario_words.hpp"

namespace highwater::scenario {
namespace {

struct MessageKind {
    std::string_view word;
    Payload payload;
};

constexpr auto message_kinds = std::to_array<MessageKind>({
    {"direct", Payload::direct},
    {"heap", Payload::heap},
    {"composite", Payload::composite},
    {"file", Payload::file},
    {"object", Payload::object},
    {"bad-object", Payload::bad_object},
});

std::vector<ByteCount> parse_components(LineReader& line) {
    std::vector<ByteCount> sizes{
        line.quantity(words::a_component_size, {0, limits::message_bytes}).value};
    while (line.rest().starts_with('+')) {
        line.skip_letters(1);
        sizes.push_back(line.quantity(words::a_component_size, {0, limits::message_bytes}).value);
    }
    if (sizes.size() > limits::components) {
        line.fail(words::too_many_components.fact(limits::components));
    }
    if (std::reduce(sizes.begin(), sizes.end()) > limits::message_bytes) {
        line.fail(words::message_too_large.fact(limits::message_bytes));
    }
    return sizes;
}

/// The size comes first, but whoever writes "3 x 1000" hardly means a thousand messages. Only an
/// x that stands apart from the size and joins the count, as in "3 x1000", leaves no doubt.
void expect_size_first(const LineReader& line, std::size_t start, const Quantity& size,
                       bool is_apart) {
    if (!line.sees("x") || (is_apart && is_digit(letter_at(line.rest(), 1)))) {
        return;
    }
    LineReader ahead = line;
    ahead.skip("x");
    const Quantity times = ahead.quantity(words::the_times, {0, limits::java_int});
    if (size.value != times.value && !size.has_unit &&
        (times.has_unit || size.value < times.value)) {
        line.fail(words::size_or_count.fact(ahead.quoted_since(start), size.value, times.value));
    }
}

ByteCount parse_size(LineReader& line, std::string_view kind) {
    const std::size_t start = line.place();
    const std::string_view text = line.rest();
    const Quantity size = line.quantity(
        words::the_message_size, {0, kind == "file" ? limits::java_int : limits::message_bytes});
    if (line.rest().starts_with('+')) {
        line.fail(words::one_size_only);
    }
    expect_size_first(line, start, size, letter_at(text, size.length) == ' ');
    return size.value;
}

Write parse_write(LineReader& line, bool flush) {
    static const auto kinds = words_in(message_kinds);
    std::string_view kind = line.sees_any(kinds);
    if (kind.empty() && !line.sees_number() && !line.rest().starts_with('-')) {
        line.fail_expecting(words::a_size_or_kind, kinds, advice::for_message);
    }
    if (!kind.empty()) {
        line.skip(kind);
    }
    Write write{.flush = flush};
    if (kind == "composite") {
        write.sizes = parse_components(line);
    } else if (kind != "bad-object") {
        write.sizes = {parse_size(line, kind)};
    }
    if (kind.empty()) {
        kind = line.sees_any({"direct", "heap", "file", "object"});
        line.skip(kind.empty() ? "direct" : kind);
    }
    write.payload = kind.empty() ? Payload::direct : row_of(kind, message_kinds).payload;
    if (write.payload != Payload::direct) {
        line.echo(kind);
    }
    if (!write.sizes.empty()) {
        line.echo(fmt::format("{}", fmt::join(write.sizes, "+")));
    }
    write.void_promise = line.accept("void");
    return write;
}

UserBit parse_user_bit(LineReader& line, bool as_in_netty) {
    const auto index = static_cast<int>(line.number(words::the_user_bit, {1, 31, Measure::plain}));
    if (!as_in_netty) {
        return {index, line.expect(words::what_to_do_with_bit, {"set", "clear"},
                                   advice::for_user_bit) == "set"};
    }
    const bool set = line.skip("false");
    if (!set && !line.skip("true")) {
        line.fail_expecting(words::whether_writable, {"true", "false"});
    }
    line.echo(set ? "set" : "clear");
    return {index, set};
}

using Meaning = decltype(Action::what);

template <Call What>
Meaning plain_call(LineReader& /*line*/) {
    return What;
}

Meaning parse_cancel(LineReader& line) {
    const Cancel cancel{parse_message_name(line)};
    line.echo(fmt::format("m{}", cancel.message));
    return cancel;
}

struct Verb {
    std::string_view word;
    std::string_view other_spellings;  ///< As spelling.cpp writes them.
    Meaning (*parse_rest)(LineReader& line);
    bool is_for_the_loop_alone = false;
};

/// Every verb, once. The player does not compile until it can perform what a verb means.
constexpr auto verb_table = std::to_array<Verb>({
    {"write", "writes", [](auto& line) -> Meaning { return parse_write(line, false); }},
    {"write-flush", "write-and-flush write+flush write&flush",
     [](auto& line) -> Meaning { return parse_write(line, true); }},
    {"flush", "flushes", plain_call<Call::flush>},
    {"close", "closes", plain_call<Call::close>},
    {"shutdown-output", "shut-down-output", plain_call<Call::shutdown_output>},
    {"cancel", "", parse_cancel},
    {"user-bit", "", [](auto& line) -> Meaning { return parse_user_bit(line, false); }},
    {"watermarks",
     "water-mark water-marks write-buffer-water-mark write-buffer-water-marks "
     "set-write-buffer-water-mark",
     [](auto& line) -> Meaning { return parse_water_marks(line); }},
    {"ask", "bytes-before-unwritable bytes-before-writable", plain_call<Call::ask>},
    {"task", "", plain_call<Call::task>, true},
    {"select", "", plain_call<Call::select>, true},
    {"run", "", plain_call<Call::run>, true},
});

Meaning parse_call(LineReader& line, bool is_loop_step) {
    while (line.skip("channel")) {
    }
    if (line.skip("set-user-defined-writability")) {
        line.echo("user-bit");
        return parse_user_bit(line, /*as_in_netty=*/true);
    }
    const Verb& verb =
        row_of(line.expect(words::an_action, verbs(), advice::for_action), verb_table);
    if (verb.is_for_the_loop_alone && !is_loop_step) {
        line.fail(words::loop_alone.fact(verb.word));
    }
    return verb.parse_rest(line);
}

}  // namespace

LineReader::Choices verbs() {
    static const auto all = words_in(verb_table);
    return all;
}

std::string_view other_spellings_of_verb(std::string_view word) {
    const auto* verb = std::ranges::find(verb_table, word, &Verb::word);
    return verb != verb_table.end() ? verb->other_spellings : "";
}

Action parse_action(LineReader& line, bool is_loop_step) {
    Action action{parse_call(line, is_loop_step)};
    const auto times = parse_times(line);
    auto* write = std::get_if<Write>(&action.what);
    if (write != nullptr && !write->void_promise) {
        write->void_promise = line.accept("void");
    }
    if (times) {
        action.times = *times;
        line.echo(fmt::format("x{}", *times));
    }
    if (write != nullptr && write->payload == Payload::composite && line.sees_number()) {
        line.fail(words::sizes_need_plus);
    }
    write != nullptr ? line.expect_end({"void"}) : line.expect_end();
    return action;
}

std::optional<std::int64_t> parse_times(LineReader& line) {
    std::string_view after_number =
        line.rest().substr(read_quantity(line.rest(), Measure::plain).length);
    after_number.remove_prefix(after_number.starts_with(' ') ? 1 : 0);
    if (length_of_word(after_number, "x") == 0) {
        return std::nullopt;
    }
    const bool sign_is_first = line.skip("x");
    const Quantity times = line.quantity(words::the_times, {0, limits::actions});
    if (!sign_is_first) {
        line.skip("x");
    }
    return times.value;
}

std::int64_t parse_message_name(LineReader& line) {
    const auto number = line.numbered("m", words::a_message_number, {1, limits::java_int});
    if (!number) {
        line.fail_expecting(words::a_message_name);
    }
    return *number;
}

WaterMarks parse_water_marks(LineReader& line) {
    line.skip("low");
    const bool has_comma = line.peek().find(',') != std::string_view::npos;
    const ByteCount low =
        line.number(words::the_low_mark, {0, limits::java_int, Measure::setting, true});
    if (has_comma && line.at_end()) {
        line.fail(words::comma_in_marks.fact(line.quoted_since(0)));
    }
    line.skip("high");
    const ByteCount high =
        line.number(words::the_high_mark, {0, limits::java_int, Measure::setting});
    if (low > high) {
        line.fail(words::marks_reversed.fact(low, high));
    }
    return {static_cast<std::int32_t>(low), static_cast<std::int32_t>(high)};
}

}  // namespace highwater::scenario
