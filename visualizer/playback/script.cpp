#include "visualizer/playback/script.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

#include "highwater/scenario/outline.hpp"
#include "highwater/scenario/parser.hpp"
#include "highwater/scenario/play.hpp"
#include "visualizer/base/strings.hpp"

namespace highwater::playback {
namespace {

/// The text up to `offset`, without the indent of what starts there.
std::string_view text_before(std::string_view text, std::size_t offset) {
    const std::string_view head = text.substr(0, offset);
    const std::string_view bare = head.substr(0, head.find_last_not_of(" \t") + 1);
    return bare.empty() || bare.ends_with('\n') ? bare : head;
}

std::string with_last_line_ended(std::string text) {
    return text += text.empty() || text.ends_with('\n') ? "" : "\n";
}

}  // namespace

Rehearsal rehearse(const ScenarioText& scenario) {
    scenario::Scenario parsed = scenario::parse(scenario.text, scenario.file);
    scenario::Warnings warnings;
    Rehearsal rehearsal{.run = record(parsed, scenario.text, warnings),
                        .marks = {parsed.water_marks.low, parsed.water_marks.high},
                        .send_buffer = parsed.send_buffer_size,
                        .spin_count = parsed.write_spin_count};
    rehearsal.warnings = std::move(warnings);
    std::ignore = rehearsal.run->diagnosis();  // Here it holds up no frame.
    rehearsal.step_lines = rehearsal.run->listing().step_lines.value();
    for (const trace::Event& event : rehearsal.run->trace().events) {
        rehearsal.last_message = std::max(rehearsal.last_message, event.message);
    }
    parsed.steps.clear();
    parsed.order.clear();
    rehearsal.set_up = std::move(parsed);
    return rehearsal;
}

std::string with_step(std::string text, std::string_view step) {
    return with_last_line_ended(std::move(text)).append(step) += '\n';
}

std::string with_setting(std::string_view text, std::string_view keyword, std::string_view value) {
    const std::string setting(trimmed(fmt::format("{} {}", keyword, value)));
    const auto old = scenario::find_set_up_line(text, keyword);
    if (!old) {
        std::size_t place = 0;
        for (const std::string_view line : split(text, '\n')) {
            if (!trimmed(line).starts_with('#') && !trimmed(line).starts_with("//")) {
                break;
            }
            place = std::min(place + line.size() + 1, text.size());
        }
        return with_last_line_ended(
            with_step(std::string(text.substr(0, place)), setting).append(text.substr(place)));
    }
    std::string_view rest = text.substr(old->offset + old->typed.size());
    rest.remove_prefix(std::min(rest.find_first_not_of(" \t"), rest.size()));
    const bool has_comment = rest.starts_with('#') || rest.starts_with('/');
    return with_last_line_ended(fmt::format("{}{}{}{}", text_before(text, old->offset), setting,
                                            has_comment ? "  " : "", rest));
}

std::vector<SetUpLine> lines_to_offer(const scenario::Scenario& set_up) {
    std::vector<SetUpLine> lines;
    const auto offer_unless = [&lines](bool is_there, const char* keyword, const char* value) {
        if (!is_there) {
            lines.push_back({keyword, value});
        }
    };
    offer_unless(set_up.channels > 1, "channels", "3");
    offer_unless(set_up.listener_marks.has_value(), "listener", "watermarks 1024 2048");
    offer_unless(set_up.max_tasks.has_value(), "max-tasks", "16");
    offer_unless(set_up.memory_limit.has_value(), "memory", "65536");

    using Spec = scenario::HandlerSpec;
    using enum Spec::Kind;
    static const auto handlers = std::to_array<std::pair<Spec::Kind, SetUpLine>>({
        {encoder, {"handler encoder", ""}},
        {consolidate, {"handler consolidate", "8"}},
        {chunked, {"handler chunked", ""}},
        {write_timeout, {"handler write-timeout", "1000"}},
        {idle, {"handler idle", "1000"}},
        {shape, {"handler shape", "1024"}},
        {queue, {"handler queue", ""}},
        {swallow_flush, {"handler swallow-flush", ""}},
    });
    for (const auto& [kind, line] : handlers) {
        const auto found = std::ranges::find(set_up.handlers, kind, &Spec::kind);
        if (found == set_up.handlers.end()) {
            lines.push_back(line);
        } else if (found->executor.empty()) {
            const std::string number =
                line.value.empty() ? "" : fmt::format("{} ", found->threshold);
            lines.push_back({line.keyword, number + "on executor"});
        }
    }
    return lines;
}

std::string with_handler_for(std::string_view step, std::string text) {
    for (const auto& [message, handler] :
         {std::pair("object", "handler encoder"), std::pair("chunked", "handler chunked")}) {
        if (step.find(message) != step.npos && !scenario::find_set_up_line(text, handler)) {
            text = with_setting(text, handler, "");
        }
    }
    return text;
}

std::string cut_after(const ScenarioText& scenario, std::size_t steps) {
    const scenario::Scenario parsed = scenario::parse(scenario.text, scenario.file);
    if (steps >= parsed.order.size()) {
        return scenario.text;
    }
    // The text is kept as far as the outermost repeat that the first dropped step is in.
    const std::size_t cut = parsed.steps[parsed.order[steps]].block_offset;
    std::string text = with_last_line_ended(std::string(text_before(scenario.text, cut)));
    for (const std::size_t index : std::span(parsed.order).first(steps)) {
        if (parsed.steps[index].block_offset == cut) {
            text = with_step(std::move(text), parsed.steps[index].text);
        }
    }
    return text;
}

}  // namespace highwater::playback
