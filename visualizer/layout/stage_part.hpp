#pragma once

#include <cstdint>
#include <string_view>

#include "highwater/trace/list_survey.hpp"
#include "visualizer/layout/stage.hpp"

// What the five parts of the stage share. Only they and stage.cpp use it.
namespace highwater::layout {

using trace::ListSurvey;
using trace::Standing;

class StagePart {
public:
    StagePart(const StageView& view, const ListSurvey& list, Scene& scene);

protected:
    [[nodiscard]] Pen pen(std::string_view thing, std::int64_t id = 0, Travel travel = {}) const {
        return {scene_, view_.ruler, thing, id, travel};
    }
    [[nodiscard]] float width(Font font, std::string_view text) const {
        return view_.ruler.width(font, text);
    }

    struct Panel {
        Rect heading;  ///< What the caption leaves of its row.
        Rect body;
    };
    [[nodiscard]] Panel panel(Rect area, std::string_view caption) const;
    /// A word in a capsule.
    void badge(std::string_view thing, Rect rect, std::string_view word, Colour colour,
               text::Explanation explanation) const;

    /// Whether the event is of this kind, and happened on the channel that is shown.
    [[nodiscard]] bool just(trace::EventKind kind) const;
    [[nodiscard]] bool follows(trace::Id message) const;
    [[nodiscard]] Colour colour_of(Standing standing) const;
    /// For what belongs to a message: it stands out if it is followed, or else if it is `active`.
    [[nodiscard]] BoxStyle card_style(Colour colour, trace::Id message, bool active) const;

    const StageView& view_;
    const ListSurvey& list_;
    const Palette& colours_;
    const text::Names& names_;
    const trace::Snapshot& snapshot_;
    const trace::ChannelState& channel_;
    const trace::Event& event_;  ///< A blank step while nothing has happened.

private:
    Scene& scene_;
};

void lay_out_threads(const StagePart& part, Rect area);
void lay_out_pipeline(const StagePart& part, Rect area);
void lay_out_list(const StagePart& part, Rect area);
void lay_out_socket(const StagePart& part, Rect area);
void lay_out_gauge(const StagePart& part, Rect area);

}  // namespace highwater::layout
