#include "visualizer/panels/stages.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "visualizer/layout/screen.hpp"
#include "visualizer/layout/stage.hpp"
#include "visualizer/panels/timeline_panel.hpp"
#include "visualizer/text/part_words.hpp"
#include "visualizer/text/screen_words.hpp"
#include "visualizer/widgets/controls.hpp"

namespace highwater::panels {

using layout::gutter;
using layout::Rect;
using text::Part;

namespace {

constexpr float run_heading_height = 26;
constexpr float run_heading_gap = 4;

float least_height_for(const text::Parts& parts, const playback::Player& player, float width) {
    float least = 0;
    for (const playback::Cursor& cursor : player.cursors()) {
        least = std::max(least, layout::least_height_of(parts, cursor.run(), width));
    }
    return least;
}

std::string title_of_run(const widgets::Ui& ui, const playback::Run& run, float room) {
    const trace::Header& header = run.trace().header;
    const std::string name = header.title.substr(header.title.rfind('/') + 1);
    return ui.excerpt(text::one_line(words::run_title(header.netty, name)), layout::Font::strong,
                      room);
}

}  // namespace

void Stages::set_parts(const text::Parts& parts) {
    if (parts != given_) {
        given_ = parts;
        chosen_.reset();
    }
}

text::Parts Stages::parts(const playback::Player& player) const {
    if (shows_everything_) {
        text::Parts all = layout::all_parts_for(player.run());
        for (const Part part : given_) {
            all.insert(stand_in_for(part, all));
        }
        return all;
    }
    return chosen_ ? *chosen_ : given_.empty() ? layout::usual_parts_for(player.run()) : given_;
}

Part Stages::stand_in_for(Part part, const text::Parts& shown) {
    const Part fuller = part == Part::buffer        ? Part::list
                        : part == Part::send_buffer ? Part::socket
                                                    : part;
    return !shown.contains(part) && shown.contains(fuller) ? fuller : part;
}

layout::Yardstick Stages::yardstick_of(const playback::Player& player, const text::Parts& parts) {
    const bool is_within = scale_until_ && player.position() <= *scale_until_;
    const std::size_t until =
        std::min(is_within ? *scale_until_ : player.length(), player.horizon());
    layout::Yardstick yardstick = layout::yardstick_for(player.cursors(), player.channel());
    for (std::size_t run = 0; run < player.cursors().size(); ++run) {
        const playback::SharedRun& shown = player.cursors()[run].shared_run();
        auto& digest = digests_.at(run);
        if (!digest || digest->run() != shown) {
            digest = std::make_shared<layout::Digest>(shown);
        }
        yardstick.cover(*shown, player.channel(), player.position_in(run, until));
        if (parts.contains(Part::bytes)) {
            yardstick.held =
                std::max(yardstick.held,
                         digest->most_held(player.channel(), player.position_in(run, until)));
        }
    }
    return yardstick;
}

void Stages::draw(widgets::Ui& ui, Rect area, playback::Player& player) {
    pointed_.reset();
    player.cursors().size() == 2 ? draw_two(ui, area, player) : draw_one(ui, area, player, 0);
}

void Stages::draw_one(widgets::Ui& ui, Rect area, playback::Player& player, std::size_t run) {
    const text::Parts shown = parts(player);
    const layout::Yardstick yardstick = yardstick_of(player, shown);
    const StagePanel::Cue cue{run, shown, yardstick, digests_.at(run),
                              lit_ ? std::optional(stand_in_for(*lit_, shown)) : std::nullopt};
    float least = least_height_for(shown, player, area.w);
    if (least > area.h) {
        least = least_height_for(shown, player, area.w - layout::scrollbar_room);
    }
    ui.begin_pane();
    ui.scrolled_if_short(run == 0 ? "first stage" : "second stage", area, least, [&](Rect whole) {
        if (const auto pointed = panels_.at(run).draw(ui, whole, player, cue)) {
            // The page knows the part by the name that it gave.
            const auto named = std::ranges::find(
                given_, *pointed, [&](Part part) { return stand_in_for(part, shown); });
            pointed_ = named != given_.end() ? *named : *pointed;
        }
    });
}

void Stages::draw_two(widgets::Ui& ui, Rect area, playback::Player& player) {
    const text::Parts shown = parts(player);
    const layout::Point half{std::floor((area.w - gutter) / 2), std::floor((area.h - gutter) / 2)};
    const auto fits = [&](float width, float height) {
        return width >= layout::narrowest_parts &&
               least_height_for(shown, player, width) <=
                   height - run_heading_height - run_heading_gap;
    };
    // Lanes run from left to right, and so need the width more than the height.
    const bool is_stacked =
        fits(area.w, half.y) && (shown.contains(Part::lanes) || !fits(half.x, area.h));
    const bool both_show = is_stacked || fits(half.x, area.h) ||
                           half.x >= layout::narrowest_parts + layout::scrollbar_room;
    Rect rest = area;
    for (std::size_t run = 0; run < 2; ++run) {
        Rect place = is_stacked ? rest.cut_top(half.y, gutter) : rest.cut_left(half.x, gutter);
        const Rect heading = place.cut_top(run_heading_height, run_heading_gap);
        const std::string title = title_of_run(ui, player.cursors()[run].run(), heading.w - 28);
        const layout::Colour colour = colour_of_run(ui.colours(), run);
        if (both_show) {
            ui.panel(heading);
            ui.label(heading.inset(14, 0), title, layout::Font::strong, colour);
            draw_one(ui, place, player, run);
        } else if (widgets::button(
                       ui, heading, title,
                       {.key = run == chosen_run_ ? text::keys::Key{} : text::keys::other_run,
                        .selected = run == chosen_run_,
                        .accent = colour})) {
            chosen_run_ = run;
        }
    }
    if (!both_show) {
        area.cut_top(run_heading_height, run_heading_gap);
        draw_one(ui, area, player, chosen_run_);
    }
}

void Stages::draw_choice(widgets::Ui& ui, Rect& row, const playback::Player& player, bool at_left) {
    const auto take = [&](float wide, float space) {
        return at_left ? row.cut_left(wide, space) : row.cut_right(wide, space);
    };
    const float width = widgets::button_width(ui, words::show_everything, layout::Font::small);
    if (widgets::button(ui, take(width, 4),
                        shows_everything_ ? words::show_less : words::show_everything,
                        {.key = text::keys::everything,
                         .selected = shows_everything_,
                         .font = layout::Font::small})) {
        shows_everything_ = !shows_everything_;
    }
    text::Parts shown = parts(player);
    std::vector<std::string> items;
    items.reserve(text::part_names.size());
    for (const text::PartName& name : text::part_names) {
        items.push_back(
            (shown.contains(name.part) ? words::remove_part : words::add_part)(name.title));
    }
    if (const auto item =
            widgets::menu(ui, take(70, 8), words::parts_menu, items, words::parts_hint)) {
        const Part part = text::part_names.at(*item).part;
        if (shown.erase(part) == 0) {
            shown.insert(part);
        }
        chosen_ = shown;
        shows_everything_ = false;
    }
}

}  // namespace highwater::panels
