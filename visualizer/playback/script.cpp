#include "visualizer/playback/script.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <sstream>

#include "highwater/scenario/parser.hpp"
#include "highwater/scenario/play.hpp"
#include "visualizer/course/strings.hpp"

namespace highwater::playback {
namespace {

/// Whether a line starts with these words, however it is spaced and capitalised.
bool begins_with(std::string_view line, std::string_view keyword) {
    std::istringstream words{std::string(course::before(line, "#"))};
    std::string clean;
    for (std::string word; words >> word;) {
        clean += word + ' ';
    }
    std::ranges::transform(clean, clean.begin(), [](unsigned char letter) {
        return static_cast<char>(std::tolower(letter));
    });
    return clean.starts_with(std::string(keyword) + ' ');
}

std::string joined(std::span<const std::string_view> lines) {
    std::string text;
    for (const std::string_view line : lines) {
        text.append(line) += '\n';
    }
    return text;
}

}  // namespace

Rehearsal rehearse(const ScenarioText& scenario) {
    const scenario::Scenario parsed = scenario::parse(scenario.text, scenario.file);
    Rehearsal rehearsal{.run = share(scenario::record(parsed)),
                        .marks = {parsed.water_marks.low, parsed.water_marks.high},
                        .send_buffer = parsed.send_buffer_size,
                        .spin_count = parsed.write_spin_count};
    for (const std::size_t index : parsed.order) {
        rehearsal.step_lines.push_back(parsed.steps[index].line);
    }
    for (const trace::Event& event : rehearsal.run->trace().events) {
        rehearsal.last_message = std::max(rehearsal.last_message, event.message);
    }
    return rehearsal;
}

std::string with_step(std::string text, std::string_view step) {
    text += text.empty() || text.ends_with('\n') ? "" : "\n";
    return text.append(step) += '\n';
}

std::string with_setting(std::string_view text, std::string_view keyword, std::string_view value) {
    std::vector<std::string_view> lines = course::split(text, '\n');
    std::string setting(course::trimmed(fmt::format("{} {}", keyword, value)));
    auto place = std::ranges::find_if(
        lines, [&](std::string_view line) { return begins_with(line, keyword); });
    if (place == lines.end()) {
        place = std::ranges::find_if(
            lines, [](std::string_view line) { return !course::trimmed(line).starts_with('#'); });
        place = lines.emplace(place);
    } else if (const auto comment = course::after(*place, "#")) {
        setting += fmt::format("  #{}", *comment);
    }
    *place = setting;
    return joined(lines);
}

std::string cut_after(const ScenarioText& scenario, std::size_t steps) {
    const scenario::Scenario parsed = scenario::parse(scenario.text, scenario.file);
    if (steps >= parsed.order.size()) {
        return scenario.text;
    }
    // The text is kept as far as the outermost repeat that the first dropped step is in.
    const std::vector<std::string_view> lines = course::split(scenario.text, '\n');
    const std::size_t dropped_line = parsed.steps[parsed.order[steps]].line;
    std::size_t kept_lines = 0;
    int depth = 0;
    for (std::size_t line = 1; line < dropped_line; ++line) {
        depth += (begins_with(lines[line - 1], "repeat") ? 1 : 0) -
                 (begins_with(lines[line - 1], "end") ? 1 : 0);
        kept_lines = depth == 0 ? line : kept_lines;
    }
    std::string text = joined(std::span(lines).first(kept_lines));
    for (const std::size_t index : std::span(parsed.order).first(steps)) {
        if (parsed.steps[index].line > kept_lines) {
            text = with_step(std::move(text), parsed.steps[index].text);
        }
    }
    return text;
}

}  // namespace highwater::playback
