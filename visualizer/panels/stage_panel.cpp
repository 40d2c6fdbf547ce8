#include "visualizer/panels/stage_panel.hpp"

#include <algorithm>
#include <cmath>

#include "visualizer/layout/stage.hpp"
#include "visualizer/text/screen_words.hpp"

namespace highwater::panels {

void StagePanel::draw(widgets::Ui& ui, layout::Rect area, playback::Player& player,
                      std::size_t run) {
    const playback::Cursor& cursor = player.cursors()[run];
    if (cursor.run().size() == 0) {
        ui.panel(area);
        ui.label(area, words::no_channel, layout::Font::prose, ui.colours().muted,
                 layout::Align::centre);
        return;
    }
    const Moment moment{cursor.shared_run(),
                        cursor.position(),
                        player.channel(),
                        player.followed(),
                        layout::yardstick_for(player.cursors(), player.channel()),
                        ringed_};
    const Frame frame{area, &ui.colours(), ui.scale()};
    if (moment != moment_ || frame != frame_) {
        scene_ = layout::lay_out_stage(
            {cursor, moment.channel, moment.followed, ui.colours(), ui.fonts(), moment.yardstick},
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
    answer_reader(ui, player);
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

void StagePanel::answer_reader(widgets::Ui& ui, playback::Player& player) {
    const widgets::Touch touch = ui.touch(frame_.area, nullptr, widgets::Reach::sideways);
    const layout::Hotspot* spot = chosen_spot(ui, touch);
    if (spot == nullptr) {
        return;
    }
    const bool can_follow = spot->message != 0 && spot->message != player.followed();
    if (touch.wants_hint) {
        ui.hint(spot->explanation,
                can_follow ? words::click_to_follow(text::message_name(spot->message)) : "");
    }
    if (spot->message != 0 && touch.hovered) {
        ui.show_hand();
    }
    if (spot->message != 0 && touch.clicked) {
        player.follow(can_follow ? spot->message : 0);
    }
}

}  // namespace highwater::panels
