#include "highwater/scenario/parser.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <map>
#include <set>
#include <system_error>
#include <utility>

#include "highwater/scenario/limits.hpp"
#include "highwater/scenario/spelling.hpp"
#include "highwater/scenario/step_parser.hpp"
#include "highwater/scenario/unroller.hpp"

namespace highwater::scenario {
namespace {

void expect_short_enough(std::string_view text, const std::string& file_name) {
    if (text.size() > limits::file_bytes) {
        throw InputError(file_name, 1,
                         fmt::format("a scenario may have at most {} bytes", limits::file_bytes));
    }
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
            unroller_.begin_repeat(line.number("the number of rounds", 0, limits::steps), number);
        } else if (line.accept("end")) {
            unroller_.end_repeat(number);
        } else {
            unroller_.add(parse_step(line));
        }
        line.expect_end();
    }

    Scenario finish(const Release* release) && {
        unroller_.expect_no_open_repeat();
        if (release != nullptr) {
            scenario_.release = release;
        }
        check_release();
        return std::move(scenario_);
    }

private:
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
            const Action* action = step.action();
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
    Unroller unroller_{scenario_};
    bool steps_began_ = false;
};

}  // namespace

Scenario parse(std::string_view text, const std::string& file_name, const Release* release) {
    expect_short_enough(text, file_name);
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
    expect_short_enough(text, path);
    return text;
}

Scenario load(const std::string& path, const Release* release) {
    return parse(read_text(path), path, release);
}

}  // namespace highwater::scenario
