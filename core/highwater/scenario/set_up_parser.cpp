#include "highwater/scenario/set_up_parser.hpp"

#include "highwater/scenario/action_parser.hpp"
#include "highwater/scenario/limits.hpp"
#include "highwater/scenario/typed_release.hpp"

namespace highwater::scenario {
namespace {

bool parse_switch(LineReader& line) {
    if (const std::string_view word = line.sees_any({"true", "false"}); !word.empty()) {
        line.skip(word);
        return word == "true";
    }
    return line.expect("a switch", {"on", "off"}) == "on";
}

void parse_release(LineReader& line, Scenario& scenario) {
    const std::optional<TypedRelease> typed = typed_release(line.peek());
    if (!typed) {
        line.fail_expecting("a Netty version, such as 4.1.118");
    }
    line.skip_letters(line.peek().size());
    line.skip("final");
    scenario.release = typed->model;
    scenario.release_note = {line.line_number(), typed->note};
}

HandlerSpec parse_handler(LineReader& line) {
    line.skip("new");
    if (line.expect("a handler", {"encoder", "consolidate"}) == "encoder") {
        return {};
    }
    return {HandlerSpec::Kind::consolidate,
            static_cast<int>(line.number("the threshold", {1, limits::java_int}))};
}

}  // namespace

std::string_view take_set_up_word(LineReader& line) {
    const LineReader::Words words = {"netty",      "sndbuf",  "watermarks", "spin",
                                     "auto-close", "handler", "show"};
    std::string_view word = line.sees_any(words);
    if (word.empty() && line.sees("option")) {
        LineReader ahead = line;
        while (ahead.skip("option")) {
        }
        word = ahead.sees_any(words);
        while (!word.empty() && line.skip("option")) {
        }
    }
    return !word.empty() && line.accept(word) ? word : "";
}

void parse_setting(std::string_view word, LineReader& line, Scenario& scenario) {
    if (word == "netty") {
        parse_release(line, scenario);
    } else if (word == "sndbuf") {
        scenario.send_buffer_size =
            line.number("the send buffer's size", {0, limits::java_int, Measure::setting});
    } else if (word == "watermarks") {
        scenario.water_marks = parse_water_marks(line);
    } else if (word == "spin") {
        scenario.write_spin_count =
            static_cast<int>(line.number("the spin count", {1, limits::java_int}));
    } else if (word == "auto-close") {
        scenario.auto_close = parse_switch(line);
    } else if (word == "show") {
        line.expect(R"("pool", the one thing to show)", {"pool"});
        scenario.show_pool = true;
    } else {
        scenario.handlers.push_back(parse_handler(line));
    }
    line.expect_end();
}

}  // namespace highwater::scenario
