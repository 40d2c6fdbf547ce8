#include "visualizer/panels/transport_panel.hpp"

#include <fmt/core.h>

#include <array>
#include <span>
#include <string>

#include "visualizer/layout/screen.hpp"
#include "visualizer/text/numbers.hpp"
#include "visualizer/text/page_words.hpp"
#include "visualizer/text/screen_words.hpp"
#include "visualizer/widgets/controls.hpp"
#include "visualizer/widgets/flow.hpp"

namespace highwater::panels {
namespace {

namespace keys = text::keys;
using layout::Align;
using layout::Font;
using layout::Rect;
using playback::Direction;
using playback::Landmark;
using widgets::Icon;

/// From the largest down.
using FontSizes = std::array<Font, 3>;
constexpr FontSizes plain_sizes{Font::prose, Font::body, Font::small};
constexpr FontSizes strong_sizes{Font::prose_strong, Font::strong, Font::caption};

void draw_sentence(widgets::Ui& ui, const char* id, Rect area, std::string_view sentence,
                   layout::Colour colour, const FontSizes& sizes = plain_sizes) {
    Font font = sizes.front();
    for (const Font smaller : std::span(sizes).subspan(1)) {
        if (widgets::Flow::height_of(ui, sentence, font, area.w) > area.h) {
            font = smaller;
        }
    }
    if (const float height = widgets::Flow::height_of(ui, sentence, font, area.w);
        height <= area.h) {
        widgets::Flow(ui, area.centred(area.w, height)).text(sentence, font, colour);
        return;
    }
    ui.scrolled(id, area, [&](Rect column) {
        widgets::Flow flow(ui, column);
        flow.text(sentence, font, colour);
        return flow.height();
    });
}

void draw_point(widgets::Ui& ui, Rect area, std::string_view point) {
    const layout::Palette& colours = ui.colours();
    area = area.inset(0, 1);
    ui.box(area, {colours.tint(colours.flushed), {}, 6});
    ui.box(area.cut_left(4), {colours.flushed, {}, 2});
    draw_sentence(ui, "point", area.inset(10, 0), point, colours.text, strong_sizes);
}

/// Takes its room from the right of the narration's.
void draw_step(const widgets::Ui& ui, Rect& narration, const playback::Cursor& cursor) {
    const std::string step = ui.excerpt(cursor.run().names()[cursor.snapshot().step_text],
                                        Font::small, narration.w * 0.4F);
    Rect area = narration.cut_right(std::max(ui.width(Font::small, step), 110.F), 24);
    area = area.centred(area.w, 34);
    ui.label(area.cut_top(16), words::step_caption(cursor.snapshot().step), Font::caption,
             ui.colours().muted, Align::right);
    ui.label(area, step, Font::small, ui.colours().text, Align::right);
}

/// So does this.
void draw_skip(widgets::Ui& ui, Rect& narration, playback::Player& player) {
    const float width = widgets::button_width(ui, words::skip_to_point, Font::small);
    if (widgets::button(ui, narration.cut_right(width, 16).centred(width, 26), words::skip_to_point,
                        {.key = keys::skip_to_point, .font = Font::small})) {
        player.skip_to_point();
    }
}

void draw_buttons(widgets::Ui& ui, Rect row, playback::Player& player,
                  const std::function<void()>& pause_broadcast) {
    const auto icon = [&](Icon which, const keys::Key& key) {
        const bool has_room =
            which < Icon::forward ? player.position() > 0 : player.position() < player.horizon();
        return widgets::button(ui, row.cut_left(34, 4), "",
                               {.key = key, .enabled = has_room, .icon = which});
    };
    if (icon(Icon::start, keys::start)) {
        player.seek(player.position_of(0, player.run().opening()));
    }
    if (icon(Icon::step_back, keys::previous_step)) {
        player.jump(Landmark::step_end, Direction::back);
    }
    if (icon(Icon::back, keys::previous_event)) {
        player.step(Direction::back);
    }
    const bool is_moving = player.playing() || pause_broadcast;
    const bool can_play = player.length() > 0;
    if (widgets::button(ui, row.cut_left(60, 4), is_moving ? words::pause : words::play,
                        {.key = keys::play, .selected = can_play, .enabled = can_play})) {
        if (pause_broadcast) {
            pause_broadcast();
        }
        is_moving ? player.pause() : player.play();
    }
    if (icon(Icon::forward, keys::next_event)) {
        player.step(Direction::forward);
    }
    if (icon(Icon::step_forward, keys::next_step)) {
        player.jump(Landmark::step_end, Direction::forward);
    }
    if (icon(Icon::end, keys::end)) {
        player.seek(player.length());
    }
    const double speed = player.speed();
    const std::string figure =
        speed < 1 ? fmt::format("{}", speed) : text::compact(static_cast<std::int64_t>(speed));
    if (const int way =
            widgets::stepper(ui, row, words::speed(figure), keys::slower, keys::faster)) {
        player.set_speed(way > 0 ? speed * 2 : speed / 2);
    }
}

void draw_jumps(widgets::Ui& ui, Rect row, playback::Player& player) {
    const auto jump = [&](Landmark landmark, std::string_view name, const keys::Key& back,
                          const keys::Key& forward) {
        const auto& places = player.run().positions_of(landmark);
        // Whether there is one beyond the horizon is for the reader to predict.
        const bool possible = !places.empty() || player.horizon() < player.length();
        if (const int way =
                widgets::stepper(ui, row.cut_left(116, 4), name, back, forward, possible)) {
            player.jump(landmark, static_cast<Direction>(way));
        }
    };
    jump(Landmark::writability, words::writability, keys::previous_writability,
         keys::next_writability);
    jump(Landmark::system_call, words::system_call, keys::previous_call, keys::next_call);

    const std::string position = text::grouped(player.position());
    const std::string length = text::grouped(player.length());
    std::string count = words::event_of(position, length);
    if (ui.width(Font::small, count) > row.w) {
        count = words::event_of_in_short(position, length);
    }
    ui.label(row, count, Font::small, ui.colours().muted, Align::right);
}

}  // namespace

void draw_narration(widgets::Ui& ui, Rect area, const playback::Player& player) {
    if (const std::string_view point = player.point(); !point.empty()) {
        draw_point(ui, area, point);
        return;
    }
    if (const std::string_view announcement = player.announcement(); !announcement.empty()) {
        draw_sentence(ui, "sentence", area, announcement,
                      player.playing() ? ui.colours().muted : ui.colours().flushed);
        return;
    }
    if (player.cursors().size() == 1) {
        if (player.cursor().snapshot().step != 0 && area.w > 1000) {
            draw_step(ui, area, player.cursor());
        }
        draw_sentence(ui, "sentence", area, player.narration(player.cursor()), ui.colours().text);
        return;
    }
    const float half = area.w / 2;
    for (std::size_t run = 0; run < 2; ++run) {
        Rect place = area.cut_left(half - 10, 20);
        ui.box(place.cut_left(3, 9).inset(0, 4), {colour_of_run(ui.colours(), run), {}, 1.5F});
        const playback::Cursor& cursor = player.cursors()[run];
        const bool waits = cursor.position() > cursor.run().opening() &&
                           cursor.position() == player.position_in(run, player.position() - 1);
        draw_sentence(ui, run == 0 ? "sentence" : "second sentence", place,
                      waits ? std::string(words::waits) : player.narration(cursor),
                      waits ? ui.colours().muted : ui.colours().text);
    }
}

void TransportPanel::draw(widgets::Ui& ui, Rect area, playback::Player& player,
                          const std::optional<Broadcast>& broadcast) {
    ui.panel(area);
    ui.begin_pane();
    const bool is_low = area.h < 120;
    area = area.inset(16, 6);
    Rect narration = area.cut_top(is_low ? 38 : 46, is_low ? 6 : 2);
    Rect controls = area.cut_left(392, 6).centred(392, is_low ? 32 : 62);
    draw_buttons(ui, controls.cut_top(32, 5), player, broadcast ? broadcast->on_pause : nullptr);
    if (is_low) {
        controls = area.w > 700 ? area.cut_left(392, 6).centred(392, 25)
                                : layout::out_of_sight({.w = 392, .h = 25});
    }
    draw_jumps(ui, controls, player);
    timeline_.draw(ui, area, player);
    if (player.is_before_point()) {
        draw_skip(ui, narration, player);
    }
    if (broadcast) {
        draw_sentence(ui, "sentence", narration, broadcast->headline, ui.colours().text);
    } else {
        draw_narration(ui, narration, player);
    }
}

}  // namespace highwater::panels
