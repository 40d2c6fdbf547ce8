#include "highwater/scenario/step_parser.hpp"

#include <fmt/core.h>

#include <numeric>

#include "highwater/scenario/limits.hpp"
#include "highwater/scenario/spelling.hpp"

namespace highwater::scenario {
namespace {

constexpr ByteCount all_bytes = std::numeric_limits<ByteCount>::max();

const LineReader::Words verbs = {"write",  "write-flush", "flush",      "close", "shutdown-output",
                                 "cancel", "user-bit",    "watermarks", "ask",   "task",
                                 "select", "run"};

bool starts_with_letter(std::string_view word) {
    return !word.empty() && word.front() >= 'a' && word.front() <= 'z';
}

Write parse_write(LineReader& line, bool flush) {
    Write write{.flush = flush};
    std::string_view kind;
    if (line.at_end() || starts_with_letter(line.peek())) {
        kind = line.expect("a size or a kind of message",
                           {"heap", "composite", "file", "object", "bad-object"});
    }
    if (kind == "bad-object") {
        write.payload = Payload::bad_object;
    } else if (kind == "composite") {
        write.payload = Payload::composite;
        write.sizes = line.sum("a component's size", limits::message_bytes);
        if (write.sizes.size() > limits::components) {
            line.fail(
                fmt::format("a composite may have at most {} components", limits::components));
        }
        if (std::reduce(write.sizes.begin(), write.sizes.end()) > limits::message_bytes) {
            line.fail(fmt::format("a message may have at most {} bytes", limits::message_bytes));
        }
    } else {
        write.payload = kind == "heap"     ? Payload::heap
                        : kind == "file"   ? Payload::file
                        : kind == "object" ? Payload::object
                                           : Payload::direct;
        write.sizes = {line.number("the message's size", 0,
                                   kind == "file" ? limits::java_int : limits::message_bytes)};
    }
    write.void_promise = line.accept("void");
    return write;
}

std::int64_t parse_message_name(LineReader& line) {
    const auto number = line.accept_numbered("m", "a message's number", 1, limits::java_int);
    if (!number) {
        line.fail_expecting("a message's name, such as m1", {});
    }
    return *number;
}

Call call_named(std::string_view verb) {
    using enum Call;
    for (const auto& [name, call] : {std::pair{"flush", flush},
                                     {"close", close},
                                     {"shutdown-output", shutdown_output},
                                     {"ask", ask},
                                     {"task", task},
                                     {"select", select}}) {
        if (verb == name) {
            return call;
        }
    }
    return run;
}

Action parse_action(LineReader& line, bool is_loop_step) {
    Action action;
    const std::string_view verb = line.expect("an action", verbs);
    if (verb == "write" || verb == "write-flush") {
        action.what = parse_write(line, verb == "write-flush");
    } else if (verb == "cancel") {
        action.what = Cancel{parse_message_name(line)};
    } else if (verb == "user-bit") {
        const auto index = static_cast<int>(line.plain_number("the user bit", 1, 31));
        action.what =
            UserBit{index, line.expect("what to do with the bit", {"set", "clear"}) == "set"};
    } else if (verb == "watermarks") {
        action.what = parse_water_marks(line);
    } else if (call_named(verb) < Call::task || is_loop_step) {
        action.what = call_named(verb);
    } else {
        line.fail(fmt::format(R"({} is a step of the event loop alone; write "loop {}")",
                              quote(verb), verb));
    }

    const auto times = line.accept_numbered("x", "the number of times", 0, limits::actions);
    action.times = times.value_or(1);
    if (times && line.peek() == "void") {
        line.fail(R"("void" must come before the number of times, as in "write 100 void x3")");
    }
    if (line.peek() == "x") {
        line.fail("write the number of times with no space, as in x3");
    }
    line.expect_end({"void"});
    return action;
}

Reaction parse_reaction(LineReader& line) {
    const std::string_view trigger = line.expect("a trigger", {"writable", "unwritable", "done"});
    return {{trigger == "done" ? parse_message_name(line) : 0, trigger == "writable"},
            parse_action(line, /*is_loop_step=*/false)};
}

/// A number of bytes, or the one word that stands for no limit.
ByteCount parse_amount(LineReader& line, std::string_view no_limit) {
    if (line.at_end() || starts_with_letter(line.peek())) {
        line.expect(fmt::format("a number of bytes or {}", quote(no_limit)), {no_limit});
        return all_bytes;
    }
    return line.number("the number of bytes", 0, all_bytes);
}

decltype(Step::what) parse_what_happens(LineReader& line) {
    if (line.accept("loop") || line.accept("app") ||
        line.accept_numbered("app", "the thread's number", 0, limits::java_int)) {
        const std::string thread = line.clean_text();
        return ThreadActs{thread, parse_action(line, thread == "loop")};
    }
    if (line.accept("on")) {
        return parse_reaction(line);
    }
    if (line.accept("peer")) {
        if (line.expect("what the peer does", {"read", "reset"}) == "reset") {
            return PeerResets{};
        }
        return PeerReads{parse_amount(line, "all")};
    }
    if (line.accept("socket")) {
        line.expect("a setting of the socket", {"limit"});
        return SocketLimit{parse_amount(line, "none")};
    }
    if (line.accept("wait")) {
        return Wait{line.plain_number("the milliseconds to wait", 0, limits::wait_milliseconds)};
    }
    for (const std::string_view verb : verbs) {
        if (line.peek() == verb) {
            line.fail(
                fmt::format(R"({} needs a thread in front, as in "loop {}")", quote(verb), verb));
        }
    }
    line.fail_expecting("a step or a set-up line",
                        {"app", "loop", "peer", "socket", "on", "wait", "repeat", "end", "netty",
                         "sndbuf", "watermarks", "spin", "auto-close", "handler", "show"});
}

}  // namespace

Step parse_step(LineReader& line) {
    auto what = parse_what_happens(line);
    line.expect_end();
    return {line.line_number(), line.clean_text(), std::move(what)};
}

WaterMarks parse_water_marks(LineReader& line) {
    const auto low = static_cast<std::int32_t>(line.number("the low mark", 0, limits::java_int));
    const auto high = static_cast<std::int32_t>(line.number("the high mark", 0, limits::java_int));
    if (low > high) {
        line.fail(fmt::format(
            "the low mark, {}, is above the high mark, {}; the low one comes first", low, high));
    }
    return {low, high};
}

}  // namespace highwater::scenario
