#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <optional>

#include "visualizer/panels/stage_panel.hpp"

namespace highwater::panels {

/// A stage for each of a player's runs, and the choice of their parts.
class Stages {
public:
    /// The parts that get the room, until the reader chooses others. With none, the run decides.
    void set_parts(const text::Parts& parts);
    [[nodiscard]] text::Parts parts(const playback::Player& player) const;

    /// The scales are set to fit the run up to this position, for as long as the player stays
    /// within it.
    void fit_scales_to(std::optional<std::size_t> position) { scale_until_ = position; }

    /// Lights a part up, or none.
    void light(std::optional<text::Part> part) { lit_ = part; }
    /// The part that the reader pointed at when the stages were last drawn.
    [[nodiscard]] std::optional<text::Part> pointed_part() const { return pointed_; }
    void ring(std::size_t run, layout::Things things) { panels_.at(run).ring(std::move(things)); }

    /// All the player's runs.
    void draw(widgets::Ui& ui, layout::Rect area, playback::Player& player);
    /// It scrolls if the area is too short.
    void draw_one(widgets::Ui& ui, layout::Rect area, playback::Player& player, std::size_t run);
    /// "Show everything" and the menu of parts, which take their room from one end of `row`.
    void draw_choice(widgets::Ui& ui, layout::Rect& row, const playback::Player& player,
                     bool at_left = false);

private:
    /// Side by side or one above the other if they fit, and otherwise the one that the reader
    /// chooses.
    void draw_two(widgets::Ui& ui, layout::Rect area, playback::Player& player);
    [[nodiscard]] layout::Yardstick yardstick_of(const playback::Player& player,
                                                 const text::Parts& parts);
    /// A part that is not on the stage may have a fuller one standing in for it.
    [[nodiscard]] static text::Part stand_in_for(text::Part part, const text::Parts& shown);

    text::Parts given_;
    std::optional<text::Parts> chosen_;
    bool shows_everything_ = false;
    std::optional<std::size_t> scale_until_;
    std::optional<text::Part> lit_;
    std::optional<text::Part> pointed_;
    std::size_t chosen_run_ = 0;
    std::array<StagePanel, 2> panels_;
    std::array<std::shared_ptr<const layout::Digest>, 2> digests_;
};

}  // namespace highwater::panels
