#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "visualizer/layout/differences.hpp"
#include "visualizer/layout/scene.hpp"
#include "visualizer/layout/yardstick.hpp"
#include "visualizer/playback/player.hpp"
#include "visualizer/widgets/ui.hpp"

namespace highwater::panels {

/// Draws one of a player's runs, and animates from each layout to the next.
class StagePanel {
public:
    /// What it is to show, besides the player's state.
    struct Cue {
        std::size_t run = 0;
        text::Parts parts;
        layout::Yardstick yardstick;
        std::shared_ptr<const layout::Digest> digest;
        std::optional<text::Part> lit;
    };

    /// Returns the part that the reader points at.
    std::optional<text::Part> draw(widgets::Ui& ui, layout::Rect area, playback::Player& player,
                                   const Cue& cue);
    /// Marks these things, until it is called again.
    void ring(layout::Things things) { ringed_ = std::move(things); }

private:
    /// A change of this is animated...
    struct Moment {
        playback::SharedRun run;
        std::size_t position = 0;
        trace::Id channel = 0;
        trace::Id followed = 0;
        layout::Yardstick yardstick;
        layout::Things ringed;

        bool operator==(const Moment&) const = default;
    };

    /// ...and a change of this is not.
    struct Frame {
        layout::Rect area;
        const layout::Palette* palette = nullptr;
        float scale = 0;
        text::Parts parts;

        bool operator==(const Frame&) const = default;
    };

    void answer_reader(widgets::Ui& ui, const widgets::Touch& touch, playback::Player& player);
    void light(const widgets::Ui& ui, text::Part part) const;
    /// The one under the mouse, or the one that the arrow keys have come to.
    [[nodiscard]] const layout::Hotspot* chosen_spot(widgets::Ui& ui, const widgets::Touch& touch);

    layout::Things ringed_;
    Moment moment_;
    Frame frame_;
    layout::Scene scene_;
    std::vector<layout::Shape> before_;
    std::vector<layout::Shape> shown_;
    double progress_ = 1;
    bool rewinding_ = false;
    std::ptrdiff_t focused_spot_ = 0;
};

}  // namespace highwater::panels
