#include "visualizer/panels/findings_strip.hpp"

#include <algorithm>
#include <string>

#include "visualizer/panels/report_look.hpp"
#include "visualizer/playback/ranking.hpp"
#include "visualizer/text/diagnose_tab_words.hpp"
#include "visualizer/widgets/controls.hpp"

namespace highwater::panels {
namespace {

using diagnosis::Finding;
using layout::Font;
using layout::Rect;

constexpr float chip_gap = 4;

float chip_width(const widgets::Ui& ui, std::string_view label) {
    return widgets::button_width(ui, label, Font::small) + 14;
}

bool draw_chip(widgets::Ui& ui, Rect rect, std::string_view label, const Finding& finding) {
    const std::string hint = words::two_sentences(finding.summary, words::report_view::click_to_go);
    const bool pressed = widgets::button(ui, rect, "",
                                         {.key = {.purpose = hint},
                                          .selected = true,
                                          .accent = colour_of_finding(ui.colours(), finding)});
    rect.cut_left(8);
    draw_finding_mark(ui, rect.cut_left(12, 5).centre(), finding);
    ui.label(rect, label, Font::small, ui.colours().text);
    return pressed;
}

}  // namespace

void FindingsStrip::follow(const playback::Player& player) {
    const bool is_new = run_ != player.cursor().shared_run();
    if (is_new || channel_ != player.channel()) {
        run_ = player.cursor().shared_run();
        channel_ = player.channel();
        findings_ = playback::findings_by_rule(run_->diagnosis(), channel_);
        shown_ = is_new ? nullptr : shown_;
    }
}

const Finding* FindingsStrip::next() const {
    if (findings_.empty()) {
        return nullptr;
    }
    const auto last =
        std::ranges::find(findings_, shown_ != nullptr ? shown_->rule : "", &Finding::rule);
    return findings_.end() - last > 1 ? *(last + 1) : findings_.front();
}

FindingsStrip::Request FindingsStrip::draw(widgets::Ui& ui, Rect& row, float room) const {
    const float button = widgets::button_width(ui, words::report_view::diagnosis, Font::small);
    Request request{
        ui.pressed(text::keys::next_finding) ? next() : nullptr,
        widgets::button(ui, row.cut_right(button, chip_gap), words::report_view::diagnosis,
                        {.key = text::keys::to_diagnosis, .font = Font::small})};
    room -= button + chip_gap;
    if (findings_.empty()) {
        ui.label(
            row.cut_right(ui.width(Font::small, words::report_view::no_findings) + 6, chip_gap),
            words::report_view::no_findings, Font::small, ui.colours().muted);
        return request;
    }

    for (const auto label : {&Finding::title, &Finding::rule}) {
        float width = 0;
        for (const Finding* finding : findings_) {
            width += chip_width(ui, finding->*label) + chip_gap;
        }
        if (width > room) {
            continue;
        }
        Rect chips = row.cut_right(width - chip_gap, chip_gap);
        for (const Finding* finding : findings_) {
            const Rect chip = chips.cut_left(chip_width(ui, finding->*label), chip_gap);
            request.finding =
                draw_chip(ui, chip, finding->*label, *finding) ? finding : request.finding;
        }
        return request;
    }
    // One button goes through them in turn.
    const std::string count = words::report_view::finding_count(std::ssize(findings_));
    if (draw_chip(ui, row.cut_right(chip_width(ui, count), chip_gap), count, *next())) {
        request.finding = next();
    }
    return request;
}

}  // namespace highwater::panels
