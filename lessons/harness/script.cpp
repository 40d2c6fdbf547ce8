#include "lessons/harness/script.hpp"

#include <utility>

#include "highwater/scenario/parser.hpp"

namespace highwater::lessons {

Script::Script(std::string set_up)
    : text_(std::move(set_up)),
      recording_(parse_so_far().release->name),
      player_(versions_.front(), recording_.recorder(),
              [this](const std::string& line) { heard_.push_back(line); }) {}

void Script::step(std::string_view line) {
    text_.append("\n").append(line);
    heard_.clear();
    player_.play(parse_so_far().steps.back());
}

void Script::on_loop(std::string_view caption, const std::function<void()>& call) {
    simulation().step(caption);
    simulation().on("loop", [&] {
        const trace::Frame frame("the test", channel().trace_about());
        call();
    });
}

std::string Script::heard(std::string_view prefix) const {
    std::string lines;
    for (const std::string& line : heard_) {
        if (line.starts_with(prefix)) {
            lines += (lines.empty() ? "" : ", ") + line;
        }
    }
    return lines;
}

const scenario::Scenario& Script::parse_so_far() {
    return versions_.emplace_back(scenario::parse(text_, "the test's script"));
}

}  // namespace highwater::lessons
