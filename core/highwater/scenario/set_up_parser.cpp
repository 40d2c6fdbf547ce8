#include "highwater/scenario/set_up_parser.hpp"

#include <array>

#include "highwater/scenario/action_parser.hpp"
#include "highwater/scenario/limits.hpp"
#include "highwater/scenario/typed_release.hpp"
#include "highwater/text/scenario_words.hpp"

namespace highwater::scenario {
namespace {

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

struct HandlerWord {
    std::string_view word;
    HandlerSpec::Kind kind;
    text::Words number = "";  ///< What its number is, if it takes one.
    Measure measure = Measure::size;
};

constexpr auto handler_table = std::to_array<HandlerWord>({
    {"encoder", HandlerSpec::Kind::encoder},
    {"consolidate", HandlerSpec::Kind::consolidate, words::the_threshold},
    {"chunked", HandlerSpec::Kind::chunked},
    {"write-timeout", HandlerSpec::Kind::write_timeout, words::the_time, Measure::milliseconds},
    {"idle", HandlerSpec::Kind::idle, words::the_time, Measure::milliseconds},
    {"shape", HandlerSpec::Kind::shape, words::the_rate},
    {"queue", HandlerSpec::Kind::queue},
    {"swallow-flush", HandlerSpec::Kind::swallow_flush},
});

int parse_handlers_number(LineReader& line, const HandlerWord& handler, bool has_class_name) {
    const Quantity number =
        line.quantity(handler.number, {.least = 1,
                                       .most = limits::java_int,
                                       .measure = handler.measure,
                                       .is_rate = handler.kind == HandlerSpec::Kind::shape});
    if (handler.measure == Measure::milliseconds && has_class_name && !number.has_unit) {
        line.fail(words::seconds_in_netty.fact(number.value));
    }
    return static_cast<int>(number.value);
}

HandlerSpec parse_handler(LineReader& line) {
    static const auto handlers = words_in(handler_table);
    line.skip("new");
    const bool has_class_name = line.peek().ends_with("handler");
    const HandlerWord& handler = row_of(line.expect(words::a_handler, handlers), handler_table);
    HandlerSpec spec{handler.kind};
    if (!handler.number.empty()) {
        spec.threshold = parse_handlers_number(line, handler, has_class_name);
    }
    if (line.skip("on") && !line.sees("executor")) {
        line.fail_expecting(words::an_executor, {"executor"});
    }
    if (line.sees("executor")) {
        spec.executor = parse_thread_name(line, "executor");
    }
    return spec;
}

void parse_listener(LineReader& line, Scenario& scenario) {
    while (line.skip("option")) {
    }
    line.expect(words::the_listener_setting, {"watermarks"});
    scenario.listener_marks = parse_water_marks(line);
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
    {"channels",
     [](LineReader& line, Scenario& scenario) {
         scenario.channels = static_cast<int>(
             line.number(words::the_channels, {1, limits::channels, Measure::plain}));
     }},
    {"listener", parse_listener},
    {"max-tasks",
     [](LineReader& line, Scenario& scenario) {
         scenario.max_tasks = line.number(words::the_most_tasks, {1, limits::java_int});
     }},
    {"memory",
     [](LineReader& line, Scenario& scenario) {
         scenario.memory_limit =
             line.number(words::the_memory, {0, limits::memory_bytes, Measure::setting});
     }},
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
