#include "highwater/scenario/set_up_parser.hpp"

#include <array>

#include "highwater/scenario/action_parser.hpp"
#include "highwater/scenario/limits.hpp"
#include "highwater/scenario/typed_release.hpp"
#include "highwater/text/scenario_words.hpp"

namespace highwater::scenario {
namespace {

bool parse_switch(LineReader& line) {
    if (const std::string_view word = line.sees_any({"true", "false"}); !word.empty()) {
        line.skip(word);
        return word == "true";
    }
    return line.expect(words::a_switch, {"on", "off"}) == "on";
}

void parse_release(LineReader& line, Scenario& scenario) {
    const std::optional<TypedRelease> typed = typed_release(line.peek());
    if (!typed) {
        line.fail_expecting(words::a_version);
    }
    line.skip_letters(line.peek().size());
    line.skip("final");
    scenario.release = typed->model;
    scenario.release_note.reset();
    if (typed->note) {
        scenario.release_note = {line.line_number(), *typed->note};
    }
}

HandlerSpec parse_handler(LineReader& line) {
    line.skip("new");
    if (line.expect(words::a_handler, {"encoder", "consolidate"}) == "encoder") {
        return {};
    }
    return {HandlerSpec::Kind::consolidate,
            static_cast<int>(line.number(words::the_threshold, {1, limits::java_int}))};
}

struct Setting {
    std::string_view word;
    void (*parse_rest)(LineReader& line, Scenario& scenario);
};

constexpr auto setting_table = std::to_array<Setting>({
    {"netty", parse_release},
    {"sndbuf",
     [](LineReader& line, Scenario& scenario) {
         scenario.send_buffer_size =
             line.number(words::the_send_buffer, {0, limits::java_int, Measure::setting});
     }},
    {"watermarks",
     [](auto& line, auto& scenario) { scenario.water_marks = parse_water_marks(line); }},
    {"spin",
     [](LineReader& line, Scenario& scenario) {
         scenario.write_spin_count =
             static_cast<int>(line.number(words::the_spin_count, {1, limits::java_int}));
     }},
    {"auto-close", [](auto& line, auto& scenario) { scenario.auto_close = parse_switch(line); }},
    {"handler",
     [](auto& line, auto& scenario) { scenario.handlers.push_back(parse_handler(line)); }},
    {"show",
     [](LineReader& line, Scenario& scenario) {
         line.expect(words::what_to_show, {"pool"});
         scenario.show_pool = true;
     }},
});

}  // namespace

LineReader::Choices set_up_words() {
    static const auto all = words_in(setting_table);
    return all;
}

std::string_view take_set_up_word(LineReader& line) {
    std::string_view word = line.sees_any(set_up_words());
    if (word.empty() && line.sees("option")) {
        LineReader ahead = line;
        while (ahead.skip("option")) {
        }
        word = ahead.sees_any(set_up_words());
        while (!word.empty() && line.skip("option")) {
        }
    }
    return !word.empty() && line.accept(word) ? word : "";
}

void parse_setting(std::string_view word, LineReader& line, Scenario& scenario) {
    row_of(word, setting_table).parse_rest(line, scenario);
    line.expect_end();
}

}  // namespace highwater::scenario
