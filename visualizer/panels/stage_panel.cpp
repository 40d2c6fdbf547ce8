#include "visualizer/panels/stage_panel.hpp"

#include <algorithm>
#include <cmath>

#include "visualizer/layout/stage.hpp"
#include "visualizer/text/part_words.hpp"
#include "visualizer/text/screen_words.hpp"

namespace highwater::panels {

std::optional<text::Part> StagePanel::draw(widgets::Ui& ui, layout::Rect area,
                                           playback::Player& player, const Cue& cue) {
    const playback::Cursor& cursor = player.cursors()[cue.run];
    if (cursor.run().size() == 0) {
        ui.panel(area);
        ui.label(area, words::no_channel, layout::Font::prose, ui.colours().muted,
                 layout::Align::centre);
        return std::nullopt;
    }
    const Moment moment{cursor.shared_run(), cursor.position(), player.channel(),
                        player.followed(),   cue.yardstick,     ringed_};
    const Frame frame{area, &ui.colours(), ui.scale(), cue.parts};
    if (moment != moment_ || frame != frame_) {
        scene_ = layout::lay_out_stage({cursor, moment.channel, moment.followed, ui.colours(),
                                        ui.fonts(), moment.yardstick, cue.parts, cue.digest},
                                       area);
        layout::add_rings(scene_, ringed_, ui.colours());
        rewinding_ = moment.run == moment_.run && moment.position < moment_.position;
        progress_ = frame == frame_ && !ui.input().still ? 0 : 1;
        before_ = std::move(shown_);
        moment_ = moment;
        frame_ = frame;
    }

    // A move is over before the next event begins.
    const double duration = std::clamp(player.playing() ? 0.8 / player.speed() : 1, 0.06, 0.4);
    progress_ += ui.input().seconds / duration;
    if (progress_ < 1) {
        const auto eased = static_cast<float>(1 - std::pow(1 - progress_, 3));
        shown_ = layout::blend(before_, scene_.shapes, eased, rewinding_);
        ui.keep_drawing();
    } else {
        shown_ = scene_.shapes;
    }
    ui.clipped(area, [&] { ui.draw(shown_); });
    if (cue.lit) {
        light(ui, *cue.lit);
    }
    const widgets::Touch touch = ui.touch(area, nullptr, widgets::Reach::sideways);
    answer_reader(ui, touch, player);
    const auto pointed = std::ranges::find_if(scene_.regions, [&](const layout::Region& region) {
        return region.rect.contains(ui.mouse());
    });
    return touch.hovered && pointed != scene_.regions.end() ? std::optional(pointed->part)
                                                            : std::nullopt;
}

void StagePanel::light(const widgets::Ui& ui, text::Part part) const {
    const auto lit = std::ranges::find(scene_.regions, part, &layout::Region::part);
    if (lit != scene_.regions.end()) {
        const layout::Colour colour = layout::colour_of_part(ui.colours(), part);
        ui.box(lit->rect, {colour.faded(0.05F), colour, 8, 2});
    }
}

const layout::Hotspot* StagePanel::chosen_spot(widgets::Ui& ui, const widgets::Touch& touch) {
    const layout::Hotspot* spot = nullptr;
    if (touch.focused && !scene_.hotspots.empty()) {
        focused_spot_ = std::clamp<std::ptrdiff_t>(focused_spot_ + touch.steps, 0,
                                                   std::ssize(scene_.hotspots) - 1);
        spot = &scene_.hotspots[static_cast<std::size_t>(focused_spot_)];
        if (ui.is_navigating()) {
            ui.scroll_into_view(spot->rect);
        }
        ui.point_at(spot->rect);
    }
    return touch.hovered ? scene_.hotspot_at(ui.mouse()) : spot;
}

void StagePanel::answer_reader(widgets::Ui& ui, const widgets::Touch& touch,
                               playback::Player& player) {
    const layout::Hotspot* spot = chosen_spot(ui, touch);
    if (spot == nullptr) {
        return;
    }
    const bool can_follow = spot->message != 0 && spot->message != player.followed();
    const bool can_show = spot->channel != 0 && spot->channel != player.channel();
    if (touch.wants_hint) {
        ui.hint(spot->explanation, can_follow
                                       ? words::click_to_follow(text::message_name(spot->message))
                                       : say(can_show ? words::click_to_show_channel : ""));
    }
    if ((spot->message != 0 || can_show) && touch.hovered) {
        ui.show_hand();
    }
    if (spot->message != 0 && touch.clicked) {
        player.follow(can_follow ? spot->message : 0);
    }
    if (can_show && touch.clicked) {
        player.show_channel(spot->channel);
    }
}

}  // namespace highwater::panels
