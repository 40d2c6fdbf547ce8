#include "visualizer/panels/prose.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <string>
#include <vector>

#include "visualizer/course/strings.hpp"
#include "visualizer/text/screen_words.hpp"
#include "visualizer/widgets/controls.hpp"

namespace highwater::panels {
namespace {

using layout::Font;
using layout::Rect;
using widgets::Flow;

constexpr float block_gap = 12;
constexpr float cell_gap = 10;

/// Each column gets its longest word; what is left goes to those with most to wrap.
std::vector<float> column_widths(const widgets::Ui& ui, const course::Block& table, float room) {
    const std::size_t columns = table.rows.front().size();
    std::vector<float> least(columns);
    std::vector<float> wanted(columns);
    for (const auto& row : table.rows) {
        for (std::size_t column = 0; column < std::min(columns, row.size()); ++column) {
            float whole = 0;
            for (const course::Span& span : row[column]) {
                const Font font = span.code ? Font::code : Font::small;
                whole += ui.width(font, span.text);
                for (const std::string_view word : course::split(span.text, ' ')) {
                    least[column] = std::max(least[column], ui.width(font, word) + 5);
                }
            }
            wanted[column] = std::max({wanted[column], whole + 5, least[column]});
        }
    }
    room -= cell_gap * static_cast<float>(columns - 1);
    const float all_least = std::reduce(least.begin(), least.end());
    const float all_wanted = std::reduce(wanted.begin(), wanted.end());
    const float slack = layout::fraction(room - all_least, all_wanted - all_least);
    const float stretch = room / std::lerp(all_least, all_wanted, slack);
    std::vector<float> widths(columns);
    std::ranges::transform(least, wanted, widths.begin(), [&](float low, float high) {
        return std::lerp(low, high, slack) * stretch;
    });
    return widths;
}

void draw_table(const widgets::Ui& ui, Flow& flow, const course::Block& table) {
    const std::vector<float> widths = column_widths(ui, table, flow.width());
    for (const auto& row : table.rows) {
        Rect line = flow.take(0, 4).moved({0, 4});
        float height = 0;
        for (std::size_t column = 0; column < std::min(widths.size(), row.size()); ++column) {
            Flow cell(ui, line.cut_left(widths[column], cell_gap));
            cell.text(row[column], Font::small,
                      &row == &table.rows.front() ? ui.colours().muted : ui.colours().text);
            height = std::max(height, cell.height());
        }
        flow.take(height, 4);
        ui.fill(flow.take(1), ui.colours().border);
    }
    flow.take(block_gap);
}

/// Side by side if they are short, and otherwise one under another.
std::optional<std::size_t> draw_choices(widgets::Ui& ui, Flow& flow,
                                        const course::Prediction& prediction,
                                        std::optional<std::size_t> answer) {
    constexpr float gap = 6;
    const auto& choices = prediction.choices;
    const float each = (flow.width() + gap) / static_cast<float>(choices.size()) - gap;
    const bool in_a_row = std::ranges::all_of(choices, [&](const course::Choice& choice) {
        return widgets::button_width(ui, choice.label) - 10 <= each;
    });
    Rect row = in_a_row ? flow.take(32, gap) : Rect{};

    std::optional<std::size_t> chosen;
    for (std::size_t index = 0; index < choices.size(); ++index) {
        const std::string key = std::to_string(index + 1);
        const bool is_right = index == prediction.right;
        const std::string& label = choices[index].label;
        const float height = Flow::height_of(ui, label, Font::body, flow.width() - 20);
        const bool wraps = !in_a_row && ui.width(Font::body, label) > flow.width() - 20;
        const Rect rect = in_a_row ? row.cut_left(each, gap) : flow.take(height + 10, gap);
        const bool pressed =
            widgets::button(ui, rect, wraps ? std::string_view() : label,
                            {.key = {key, answer ? "" : text::keys::answer.purpose},
                             .selected = answer && (is_right || index == answer),
                             .accent = is_right ? ui.colours().good : ui.colours().bad});
        if (wraps) {
            Flow(ui, rect.inset(10, 5)).text(label, Font::body, ui.colours().text);
        }
        if (pressed) {
            chosen = index;
        }
    }
    return chosen;
}

}  // namespace

void draw_block(const widgets::Ui& ui, Flow& flow, const course::Block& block, Font font) {
    const layout::Palette& colours = ui.colours();
    switch (block.kind) {
        using enum course::Block::Kind;
        case paragraph: flow.text(block.text, font, colours.text, block_gap); break;
        case heading:
            flow.take(4);
            flow.text(course::plain(block.text), Font::prose_strong, colours.text, 6);
            break;
        case item: {
            Rect line = flow.take(0);
            Flow(ui, line.cut_left(22)).text(block.marker, font, colours.muted);
            Flow words(ui, line);
            words.text(block.text, font, colours.text);
            flow.take(words.height(), 8);
            break;
        }
        case aside: {
            Rect card = flow.card(
                {}, {14, 2}, [&](Flow& inside) { inside.text(block.text, font, colours.muted); });
            ui.box(card.cut_left(3), {colours.border, {}, 1.5F});
            flow.take(block_gap);
            break;
        }
        case code: flow.code(block.code, block.language, block_gap); break;
        case table: draw_table(ui, flow, block); break;
        default: break;
    }
}

PredictionOutcome draw_prediction(widgets::Ui& ui, Flow& flow, const course::Prediction& prediction,
                                  std::optional<std::size_t> answer) {
    const layout::Palette& colours = ui.colours();
    PredictionOutcome outcome;
    outcome.card = flow.card(
        {colours.well, answer ? colours.border : colours.flushed, 8}, {14, 10}, [&](Flow& card) {
            ui.caption(card.take(18, 2), text::words::predict);
            card.text(prediction.question, Font::prose, colours.text, 8);
            outcome.chosen = draw_choices(ui, card, prediction, answer);
            if (!answer) {
                return;
            }
            const bool is_right = answer == prediction.right;
            card.take(2);
            card.text(prediction.choices.at(*answer).explanation, Font::body,
                      is_right ? colours.good : colours.unflushed);
            if (!is_right) {
                card.take(4);
                course::Text reason = prediction.choices.at(prediction.right).explanation;
                reason.front().text = fmt::format(
                    text::words::right_answer, prediction.choices.at(prediction.right).label,
                    course::after(reason.front().text, ". ").value_or(""));
                card.text(reason, Font::body, colours.good);
            }
        });
    flow.take(block_gap);
    return outcome;
}

}  // namespace highwater::panels
