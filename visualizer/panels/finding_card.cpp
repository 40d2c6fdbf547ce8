#include "visualizer/panels/finding_card.hpp"

#include <algorithm>
#include <iterator>
#include <span>
#include <string>
#include <vector>

#include "visualizer/panels/report_look.hpp"
#include "visualizer/text/diagnose_tab_words.hpp"
#include "visualizer/text/diagnosis_words.hpp"
#include "visualizer/text/part_words.hpp"
#include "visualizer/text/stage_words.hpp"
#include "visualizer/widgets/controls.hpp"

namespace highwater::panels {
namespace {

using diagnosis::Evidence;
using layout::Font;
using layout::Rect;
using widgets::Flow;

void draw_verdict(widgets::Ui& ui, Flow& flow, std::string_view word, layout::Colour colour,
                  std::string_view subject) {
    Rect row = flow.take(24, 8);
    const Rect capsule = row.cut_left(ui.width(Font::caption, word) + 28, 10);
    ui.box(capsule, {ui.colours().tint(colour), colour, capsule.h / 2});
    ui.label(capsule, word, Font::caption, colour, layout::Align::centre);
    draw_cell(ui, row, subject, Font::code, ui.colours().muted);
}

void draw_facts(const widgets::Ui& ui, Flow& flow, std::string_view caption,
                std::span<const Evidence> facts) {
    if (facts.empty()) {
        return;
    }
    float labels = 100;
    for (const Evidence& fact : facts) {
        labels =
            std::min(std::max(labels, ui.width(Font::body, fact.label) + 1), flow.width() * 0.4F);
    }
    ui.caption(flow.take(20, 2), caption);
    for (const auto& [label, value] : facts) {
        Rect row = flow.take(0);
        Flow left = flow.within(row.cut_left(labels, 14));
        Flow right = flow.within(row);
        left.text(label, Font::body, ui.colours().muted);
        right.text(value, Font::body, ui.colours().text);
        flow.take(std::max(left.height(), right.height()), 3);
    }
    flow.take(10);
}

std::vector<Evidence> addresses_of(const diagnosis::ChannelReport& channel) {
    std::vector<Evidence> facts;
    if (channel.remote) {
        facts.push_back({words::report_view::remote_address, *channel.remote});
    }
    if (channel.local) {
        facts.push_back({words::report_view::local_address, *channel.local});
    }
    return facts;
}

std::vector<Evidence> state_of(const diagnosis::ChannelReport& channel) {
    const text::Words writability = channel.closed      ? words::closed
                                    : !channel.writable ? words::unknown
                                    : *channel.writable ? words::writable
                                                        : words::unwritable;
    std::vector<Evidence> facts{
        {words::report_view::state, writability},
        {words::report::marks,
         channel.low_mark && channel.high_mark
             ? words::report::both_marks(*channel.low_mark, *channel.high_mark)
             : say(words::unknown)},
        {words::report_view::most_held, amount_of({channel.most_held, channel.held_is_all})}};
    if (!channel.handlers.empty()) {
        std::vector<text::Fact> names;
        std::ranges::transform(channel.handlers, std::back_inserter(names), text::verbatim);
        facts.push_back({words::report::pipeline, words::report_view::listed(names)});
    }
    return facts;
}

void draw_cause(widgets::Ui& ui, Flow& flow, const diagnosis::Finding& finding,
                const diagnosis::ChannelReport* channel) {
    const layout::Palette& colours = ui.colours();
    draw_verdict(ui, flow,
                 words::report_view::severities.at(static_cast<std::size_t>(finding.severity)),
                 colour_of_finding(colours, finding),
                 words::report_view::rule_on(
                     finding.rule,
                     channel != nullptr ? channel->name : say(words::report_view::whole_service)));
    flow.text(finding.title, Font::title, colours.text, 4);
    flow.text(finding.summary, Font::prose, colours.text, 12);
    draw_facts(ui, flow, words::report_view::evidence, finding.evidence);
    ui.caption(flow.take(20, 2), words::report_view::repair);
    flow.text(finding.repair, Font::prose, colours.text, 14);
}

/// A run is called healthy only if every rule could be tried.
void draw_health(widgets::Ui& ui, Flow& flow, const diagnosis::Report& report,
                 const diagnosis::ChannelReport* channel) {
    const layout::Palette& colours = ui.colours();
    const bool is_sure = report.cannot_tell.empty();
    draw_verdict(ui, flow, is_sure ? words::report_view::healthy : words::report_view::no_findings,
                 is_sure ? colours.good : colours.muted, channel != nullptr ? channel->name : "");
    flow.text(!report.findings.empty() ? words::report_view::nothing_found_here
              : is_sure                ? words::report_view::nothing_found
                                       : words::report_view::nothing_found_so_far,
              Font::title, colours.text, 4);
    flow.text(is_sure ? say(words::report_view::no_rule_fires)
                      : words::report_view::untried_rules(std::ssize(report.cannot_tell)),
              Font::prose, colours.text, 14);
}

}  // namespace

Excursion draw_finding_card(widgets::Ui& ui, Flow& flow, const diagnosis::Report& report,
                            playback::RankedRow row) {
    const auto [channel, finding] = row;
    if (finding != nullptr) {
        draw_cause(ui, flow, *finding, channel);
    } else {
        draw_health(ui, flow, report, channel);
    }

    Excursion excursion = Excursion::none;
    Rect buttons = flow.take(34, 16);
    if (widgets::button(ui, buttons.cut_left(160, 8), words::report_view::show_on_stage,
                        {.key = text::keys::next_finding, .selected = true})) {
        excursion = Excursion::to_stage;
    }
    if (finding != nullptr && finding->lesson > 0 &&
        widgets::button(ui, buttons.cut_left(100, 8), words::report_view::lesson(finding->lesson),
                        {.key = text::keys::to_lesson})) {
        excursion = Excursion::to_lesson;
    }
    if (finding != nullptr) {
        const float width = widgets::button_width(ui, words::report_view::try_it) + 12;
        buttons = buttons.w >= width ? buttons : flow.take(34, 16);
        if (widgets::button(ui, buttons.cut_left(width), words::report_view::try_it,
                            {.key = text::keys::try_finding})) {
            excursion = Excursion::to_sandbox;
        }
    }
    if (channel != nullptr) {
        draw_facts(ui, flow, words::report_view::addresses, addresses_of(*channel));
    }
    if (channel != nullptr && finding == nullptr) {
        draw_facts(ui, flow, words::report_view::at_the_end, state_of(*channel));
    }
    return excursion;
}

}  // namespace highwater::panels
