#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <utility>

#include "visualizer/layout/screen.hpp"
#include "visualizer/panels/events_panel.hpp"
#include "visualizer/panels/findings_strip.hpp"
#include "visualizer/panels/source_panel.hpp"
#include "visualizer/panels/stages.hpp"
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

    [[nodiscard]] Stages& stages() { return stages_; }

    /// During one, the list of events takes the place of their source.
    void set_broadcast(std::optional<Broadcast> broadcast) { broadcast_ = std::move(broadcast); }

    /// Hears that the reader asks for the run's diagnosis, and of which finding, if any.
    using OnDiagnosis = std::function<void(const diagnosis::Finding*)>;
    /// Offers the run's findings under the stage and on the timeline, unless this is empty.
    void offer_findings(OnDiagnosis on_diagnosis) {
        on_diagnosis_ = std::move(on_diagnosis);
        findings_ = {};
    }
    /// Goes to its moment and its channel, with the parts that show it.
    void show_finding(const diagnosis::Finding& finding);

    /// Draws the stage, the code and the transport. Returns the place of the screen's own pane,
    /// if it has one and the code has not taken its room. That may be out of sight.
    std::optional<layout::Rect> draw(widgets::Ui& ui, layout::Rect area, layout::PaneChoice& panes,
                                     bool has_side);

    /// Takes what it needs from the right of the header: the panes' switches, the followed message
    /// and the choice of channel.
    void draw_tools(widgets::Ui& ui, layout::Rect& toolbar, layout::PaneChoice& panes);

    // For a screen that arranges the panels itself.
    void advance(widgets::Ui& ui);
    void draw_stage(widgets::Ui& ui, layout::Rect area, std::size_t run) {
        stages_.draw_one(ui, area, player_, run);
    }
    void draw_code(widgets::Ui& ui, layout::Rect area);
    void draw_transport(widgets::Ui& ui, layout::Rect area) {
        transport_.draw(ui, area, player_, broadcast_);
    }

private:
    enum class CodePart : std::uint8_t { source, call_stack, events };

    /// For an area that is too short for all three.
    void draw_one_part_of_code(widgets::Ui& ui, layout::Rect area);
    /// What is drawn in the row under the stage.
    void draw_footer(widgets::Ui& ui, layout::Rect row, bool has_code);
    void draw_findings(widgets::Ui& ui, layout::Rect& row, float room);
    void draw_channel_choice(widgets::Ui& ui, layout::Rect& toolbar);

    playback::Player player_;
    Stages stages_;
    CodePart code_part_ = CodePart::source;
    bool panes_take_turns_ = false;
    bool can_add_code_ = false;  ///< The parts lack the source, and there is room for it.
    bool adds_code_ = false;
    std::optional<Broadcast> broadcast_;
    OnDiagnosis on_diagnosis_;
    FindingsStrip findings_;
    SourcePanel source_;
    EventsPanel events_;
    TransportPanel transport_;
};

}  // namespace highwater::panels
