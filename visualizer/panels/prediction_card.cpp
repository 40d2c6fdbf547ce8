#include "visualizer/panels/prediction_card.hpp"

#include <algorithm>
#include <string>

#include "visualizer/base/strings.hpp"
#include "visualizer/panels/prose.hpp"
#include "visualizer/text/page_words.hpp"
#include "visualizer/text/screen_words.hpp"
#include "visualizer/widgets/controls.hpp"

namespace highwater::panels {
namespace {

using layout::Font;
using layout::Rect;
using widgets::Flow;

constexpr layout::Point prediction_padding{12, 6};
constexpr float prediction_caption = 22;
constexpr float choice_height = 30;
constexpr float choice_gap = 5;

}  // namespace

PredictionCard::PredictionCard(widgets::Ui& ui, const course::Prediction& prediction,
                               std::optional<std::size_t> answer, Rect pane)
    : ui_(ui),
      prediction_(prediction),
      answer_(answer),
      inner_width_(pane.w - 2 * prediction_padding.x) {
    if (answer) {
        return;
    }
    // The page keeps about half of the pane.
    const auto has_room = [&](Pinned pinned) { return height_of(pinned) <= pane.h * 0.55F; };
    pinned_ = has_room(Pinned::everything)                               ? Pinned::everything
              : has_room(Pinned::choices) || fits_in_a_row(inner_width_) ? Pinned::choices
                                                                         : Pinned::numbers;
}

float PredictionCard::height_of(Pinned pinned) const {
    if (pinned == Pinned::nothing) {
        return 0;
    }
    float height = 2 * prediction_padding.y + prediction_caption;
    if (pinned == Pinned::everything) {
        height += Flow::height_of(ui_, prediction_.question, Font::prose, inner_width_) + 6;
    }
    if (pinned == Pinned::numbers || fits_in_a_row(inner_width_)) {
        return height + choice_height + choice_gap;
    }
    for (std::size_t choice = 0; choice < prediction_.choices.size(); ++choice) {
        height += height_of_choice(choice, inner_width_) + choice_gap;
    }
    return height;
}

bool PredictionCard::fits_in_a_row(float width) const {
    const auto& choices = prediction_.choices;
    const float each = (width + choice_gap) / static_cast<float>(choices.size()) - choice_gap;
    return std::ranges::all_of(choices, [&](const course::Choice& choice) {
        return widgets::button_width(ui_, choice.label) - 10 <= each;
    });
}

std::string PredictionCard::label_of(std::size_t choice) const {
    const std::string& label = prediction_.choices[choice].label;
    return pinned_ == Pinned::numbers ? words::numbered_choice(choice + 1, label) : label;
}

float PredictionCard::height_of_choice(std::size_t choice, float width) const {
    return Flow::height_of(ui_, label_of(choice), Font::body, width - 20) + 8;
}

bool PredictionCard::draw_pinned(Rect area, bool page_scrolls) {
    if (pinned_ == Pinned::nothing) {
        return false;
    }
    ui_.box(area, {ui_.colours().well, ui_.colours().flushed, 8});
    Flow card(ui_, area.inset(prediction_padding.x, prediction_padding.y));
    Rect heading = card.take(prediction_caption - 2, 2);
    const bool asks_for_question =
        pinned_ != Pinned::everything && page_scrolls &&
        widgets::button(
            ui_, heading.cut_right(widgets::button_width(ui_, words::show_question, Font::small)),
            words::show_question, {.font = Font::small});
    ui_.caption(heading, pinned_ == Pinned::everything ? words::predict : words::your_answer);
    if (pinned_ == Pinned::everything) {
        card.text(prediction_.question, Font::prose, ui_.colours().text, 6);
    }
    pinned_ == Pinned::numbers ? draw_row(card.take(choice_height), true) : draw_choices(card);
    return asks_for_question;
}

Rect PredictionCard::draw_in_page(Flow& flow) {
    if (pinned_ == Pinned::everything) {
        return flow.take(0);
    }
    const layout::Palette& colours = ui_.colours();
    const Rect whole =
        flow.card({colours.well, answer_ ? colours.border : colours.flushed, 8}, prediction_padding,
                  [&](Flow& card) {
                      ui_.caption(card.take(prediction_caption - 2, 2), words::predict);
                      card.text(prediction_.question, Font::prose, colours.text, 6);
                      if (pinned_ != Pinned::choices) {
                          draw_choices(card);
                      }
                      draw_verdict(card);
                  });
    flow.take(answer_ ? block_gap : 0);
    return whole;
}

/// Side by side if they are short, and otherwise one under another.
void PredictionCard::draw_choices(Flow& flow) {
    if (fits_in_a_row(flow.width())) {
        draw_row(flow.take(choice_height, choice_gap), false);
        return;
    }
    for (std::size_t choice = 0; choice < prediction_.choices.size(); ++choice) {
        const std::string label = label_of(choice);
        const Rect rect = flow.take(height_of_choice(choice, flow.width()), choice_gap);
        const bool wraps = ui_.width(Font::body, label) > rect.w - 20;
        draw_button(rect, choice, wraps ? std::string_view() : label);
        if (wraps) {
            Flow(ui_, rect.inset(10, 4)).text(label, Font::body, ui_.colours().text);
        }
    }
}

void PredictionCard::draw_row(Rect row, bool as_numbers) {
    const auto& choices = prediction_.choices;
    const float each = (row.w + choice_gap) / static_cast<float>(choices.size()) - choice_gap;
    for (std::size_t choice = 0; choice < choices.size(); ++choice) {
        draw_button(row.cut_left(each, choice_gap), choice,
                    as_numbers ? words::choice_number(choice + 1) : choices[choice].label);
    }
}

void PredictionCard::draw_button(Rect rect, std::size_t choice, std::string_view label) {
    const std::string key = std::to_string(choice + 1);
    const bool is_right = choice == prediction_.right;
    if (widgets::button(ui_, rect, label,
                        {.key = {key, answer_ ? "" : text::keys::answer.purpose},
                         .selected = answer_ && (is_right || choice == answer_),
                         .accent = is_right ? ui_.colours().good : ui_.colours().bad})) {
        chosen_ = choice;
    }
}

void PredictionCard::draw_verdict(Flow& card) const {
    if (!answer_) {
        return;
    }
    const layout::Palette& colours = ui_.colours();
    const course::Choice& right = prediction_.choices.at(prediction_.right);
    const bool is_right = answer_ == prediction_.right;
    card.take(2);
    card.text(prediction_.choices.at(*answer_).explanation, Font::body,
              is_right ? colours.good : colours.unflushed, 4);
    if (!is_right) {
        text::Text reason = right.explanation;
        reason.front().text =
            words::right_answer(right.label, after(reason.front().text, ". ").value_or(""));
        card.text(reason, Font::body, colours.good, 4);
    }
}

}  // namespace highwater::panels
