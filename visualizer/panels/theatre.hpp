#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include "visualizer/layout/screen.hpp"
#include "visualizer/panels/events_panel.hpp"
#include "visualizer/panels/source_panel.hpp"
#include "visualizer/panels/stage_panel.hpp"
#include "visualizer/panels/transport_panel.hpp"
#include "visualizer/text/parts.hpp"

namespace highwater::panels {

/// A player with the panels that every screen shows it in.
class Theatre {
public:
    [[nodiscard]] playback::Player& player() { return player_; }
    [[nodiscard]] SourcePanel& source() { return source_; }
    [[nodiscard]] TimelinePanel& timeline() { return transport_.timeline(); }

    /// Changes the run, and keeps the reader's choices: speed, channel and followed message.
    void replace(playback::Player player);

    /// The parts that get the room, until the reader asks for everything. With none, the run
    /// decides.
    void set_parts(text::Parts parts) { parts_ = std::move(parts); }
    /// Lights a part up, or none. Call it on every frame.
    void light(std::optional<text::Part> part) { lit_ = part; }
    /// The part that the reader pointed at in the latest frame.
    [[nodiscard]] std::optional<text::Part> pointed_part() const { return pointed_; }

    /// Marks things on one run's stage, until it is called again.
    void ring(std::size_t run, layout::Things things) { stages_.at(run).ring(std::move(things)); }

    /// During one, the list of events takes the place of their source.
    void set_broadcast(std::optional<Broadcast> broadcast) { broadcast_ = std::move(broadcast); }

    /// Draws the stage, the code and the transport. Returns the place of the screen's own pane,
    /// if it has one and the code has not taken its room. That may be out of sight.
    std::optional<layout::Rect> draw(widgets::Ui& ui, layout::Rect area, layout::PaneChoice& panes,
                                     bool has_side);

    /// Takes what it needs from the right of the header: the panes' switches, the followed message
    /// and the choice of channel.
    void draw_tools(widgets::Ui& ui, layout::Rect& toolbar, layout::PaneChoice& panes);

    // For a screen that arranges the panels itself.
    void advance(widgets::Ui& ui);
    void draw_stage(widgets::Ui& ui, layout::Rect area, std::size_t run);
    void draw_code(widgets::Ui& ui, layout::Rect area);
    void draw_transport(widgets::Ui& ui, layout::Rect area) {
        transport_.draw(ui, area, player_, broadcast_);
    }

private:
    enum class CodePart : std::uint8_t { source, call_stack, events };

    /// For an area that is too short for all three.
    void draw_one_part_of_code(widgets::Ui& ui, layout::Rect area);
    /// Side by side if they fit, and otherwise the one that the reader chooses.
    void draw_two_stages(widgets::Ui& ui, layout::Rect area);
    void draw_channel_choice(widgets::Ui& ui, layout::Rect& toolbar);

    playback::Player player_;
    std::array<StagePanel, 2> stages_;
    std::size_t chosen_run_ = 0;
    text::Parts parts_;
    std::optional<text::Part> lit_;
    std::optional<text::Part> pointed_;
    CodePart code_part_ = CodePart::source;
    bool panes_take_turns_ = false;
    std::optional<Broadcast> broadcast_;
    SourcePanel source_;
    EventsPanel events_;
    TransportPanel transport_;
};

}  // namespace highwater::panels
