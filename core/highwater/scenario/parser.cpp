#include "highwater/scenario/parser.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <map>
#include <numeric>
#include <set>
#include <system_error>
#include <utility>

#include "highwater/scenario/limits.hpp"
#include "highwater/scenario/spelling.hpp"
#include "highwater/scenario/step_parser.hpp"

namespace highwater::scenario {
namespace {

const Action* action_of(const Step& step) {
    if (const auto* acts = std::get_if<ThreadActs>(&step.what)) {
        return &acts->action;
    }
    const auto* reaction = std::get_if<Reaction>(&step.what);
    return reaction != nullptr ? &reaction->action : nullptr;
}

class Parser {
public:
    explicit Parser(const std::string& file_name) { scenario_.file_name = file_name; }

    void read_line(std::string_view text, std::size_t number) {
        if (text.size() > limits::line_bytes) {
            fail(number, fmt::format("the line is longer than {} bytes", limits::line_bytes));
        }
        LineReader line(text, scenario_.file_name, number);
        if (line.at_end() || read_set_up(line)) {
            return;
        }
        steps_began_ = true;
        if (line.accept("repeat")) {
            const std::int64_t times = line.number("the number of rounds", 0, limits::steps);
            open_repeats_.push_back({number, times, scenario_.order.size()});
        } else if (line.accept("end")) {
            close_repeat(line);
        } else {
            add_step(parse_step(line));
        }
        line.expect_end();
    }

    Scenario finish(const Release* release) && {
        if (!open_repeats_.empty()) {
            fail(open_repeats_.back().line, R"(this "repeat" has no "end")");
        }
        if (release != nullptr) {
            scenario_.release = release;
        }
        check_release();
        return std::move(scenario_);
    }

private:
    struct OpenRepeat {
        std::size_t line;
        std::int64_t times;
        std::size_t first_played;
    };

    bool read_set_up(LineReader& line) {
        const std::string word(line.peek());
        if (!set_up_words_.contains(word)) {
            return false;
        }
        if (steps_began_) {
            line.fail(fmt::format(
                "{} is a set-up line, and must come before the first step{}", quote(word),
                word == "watermarks" ? R"(; to change the marks, write "loop watermarks LOW HIGH")"
                                     : ""));
        }
        const auto [earlier, is_first] = set_up_lines_.emplace(word, line.line_number());
        if (!is_first && word != "handler") {
            line.fail(fmt::format("{} was set on line {} already", quote(word), earlier->second));
        }
        line.accept(word);
        read_setting(word, line);
        line.expect_end();
        return true;
    }

    void read_setting(std::string_view word, LineReader& line) {
        if (word == "netty") {
            scenario_.release = find_release(line.expect(
                "a Netty release", {netty_4_0_29.name, netty_4_1_48.name, netty_4_2_7.name}));
        } else if (word == "sndbuf") {
            scenario_.send_buffer_size = line.number("the send buffer's size", 0, limits::java_int);
        } else if (word == "watermarks") {
            scenario_.water_marks = parse_water_marks(line);
        } else if (word == "spin") {
            scenario_.write_spin_count =
                static_cast<int>(line.number("the spin count", 1, limits::java_int));
        } else if (word == "auto-close") {
            scenario_.auto_close = line.expect("a switch", {"on", "off"}) == "on";
        } else if (word == "show") {
            line.expect("what to show", {"pool"});
            scenario_.show_pool = true;
        } else {
            read_handler(line);
        }
    }

    void read_handler(LineReader& line) {
        if (scenario_.handlers.size() == limits::handlers) {
            line.fail(fmt::format("a scenario may have at most {} handlers", limits::handlers));
        }
        HandlerSpec& handler = scenario_.handlers.emplace_back();
        if (line.expect("a handler", {"encoder", "consolidate"}) == "consolidate") {
            handler = {HandlerSpec::Kind::consolidate,
                       static_cast<int>(line.number("the threshold", 1, limits::java_int))};
            set_up_lines_.emplace("consolidate", line.line_number());
        }
    }

    void add_step(Step step) {
        if (const auto* acts = std::get_if<ThreadActs>(&step.what)) {
            threads_.insert(acts->thread);
            if (threads_.size() > limits::threads) {
                fail(step.line,
                     fmt::format("a scenario may have at most {} threads", limits::threads));
            }
        }
        const std::size_t line = step.line;
        scenario_.steps.push_back(std::move(step));
        play(scenario_.steps.size() - 1, line);
    }

    void close_repeat(const LineReader& line) {
        if (open_repeats_.empty()) {
            line.fail(R"(this "end" has no "repeat")");
        }
        const OpenRepeat repeat = open_repeats_.back();
        open_repeats_.pop_back();
        const std::size_t body_end = scenario_.order.size();
        for (std::int64_t round = 1; round < repeat.times && body_end > repeat.first_played;
             ++round) {
            for (std::size_t played = repeat.first_played; played < body_end; ++played) {
                play(scenario_.order[played], repeat.line);
            }
        }
        if (repeat.times == 0) {
            scenario_.order.resize(repeat.first_played);
        }
    }

    /// Appends a step to the order of play, and blames `line` if that passes a limit.
    void play(std::size_t index, std::size_t line) {
        scenario_.order.push_back(index);
        if (const Action* action = action_of(scenario_.steps[index])) {
            const auto* write = std::get_if<Write>(&action->what);
            // Each component of a composite is a buffer to make.
            actions_ +=
                action->times *
                (write != nullptr ? std::max<std::int64_t>(std::ssize(write->sizes), 1) : 1);
            bytes_ += write != nullptr
                          ? action->times * std::reduce(write->sizes.begin(), write->sizes.end())
                          : 0;
        }
        expect_at_most(++steps_, limits::steps, "steps", line);
        expect_at_most(actions_, limits::actions, "actions", line);
        expect_at_most(bytes_, limits::total_bytes, "bytes of messages", line);
    }

    void expect_at_most(std::int64_t count, std::int64_t most, std::string_view what,
                        std::size_t line) const {
        if (count > most) {
            fail(line, fmt::format("a scenario may have at most {} {} in all", most, what));
        }
    }

    void check_release() const {
        const Release& release = *scenario_.release;
        const auto refuse = [&](std::size_t line, std::string_view what) {
            fail(line, fmt::format("{} is not available with Netty {}", quote(what), release.name));
        };
        if (!release.has_flush_consolidation && set_up_lines_.contains("consolidate")) {
            refuse(set_up_lines_.at("consolidate"), "handler consolidate");
        }
        // That release has two classes of task with a pool each, which the port does not follow.
        if (release.recycler == RecyclerPolicy::unfiltered && scenario_.show_pool) {
            refuse(set_up_lines_.at("show"), "show pool");
        }
        for (const Step& step : scenario_.steps) {
            const Action* action = action_of(step);
            const Call* call = action != nullptr ? std::get_if<Call>(&action->what) : nullptr;
            if (!release.has_distance_queries && call != nullptr && *call == Call::ask) {
                refuse(step.line, "ask");
            }
        }
    }

    [[noreturn]] void fail(std::size_t line, const std::string& cause) const {
        throw InputError(scenario_.file_name, line, cause);
    }

    const std::set<std::string> set_up_words_{"netty",      "sndbuf",  "watermarks", "spin",
                                              "auto-close", "handler", "show"};
    Scenario scenario_;
    std::map<std::string, std::size_t> set_up_lines_;
    std::vector<OpenRepeat> open_repeats_;
    std::set<std::string> threads_;
    bool steps_began_ = false;
    std::int64_t steps_ = 0;
    std::int64_t actions_ = 0;
    std::int64_t bytes_ = 0;
};

}  // namespace

Scenario parse(std::string_view text, const std::string& file_name, const Release* release) {
    if (text.size() > limits::file_bytes) {
        throw InputError(file_name, 1,
                         fmt::format("a scenario may have at most {} bytes", limits::file_bytes));
    }
    if (text.find('\0') != std::string_view::npos) {
        throw InputError(file_name, 1, "the file is binary or UTF-16; save it as UTF-8 text");
    }
    if (text.starts_with("\xEF\xBB\xBF")) {
        text.remove_prefix(3);
    }
    Parser parser(file_name);
    for (std::size_t number = 1; !text.empty(); ++number) {
        const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
        parser.read_line(line, number);
        text.remove_prefix(line.size());
        text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
    }
    return std::move(parser).finish(release);
}

std::string read_text(const std::string& path) {
    std::ifstream file(path, std::ios::binary);
    std::string text;
    std::array<char, 65'536> block{};
    while (file && text.size() <= limits::file_bytes) {
        file.read(block.data(), block.size());
        text.append(block.data(), static_cast<std::size_t>(file.gcount()));
    }
    if (!file.is_open() || file.bad()) {
        throw std::system_error(errno, std::generic_category(), path);
    }
    return text;
}

Scenario load(const std::string& path, const Release* release) {
    return parse(read_text(path), path, release);
}

}  // namespace highwater::scenario
