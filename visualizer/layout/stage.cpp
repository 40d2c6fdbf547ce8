#include "visualizer/layout/stage.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "visualizer/layout/stage_part.hpp"

namespace highwater::layout {
namespace {

const trace::Event& event_on_stage(const playback::Cursor& cursor) {
    static const trace::Event blank;
    const bool at_rest = cursor.position() == 0 || cursor.position() == cursor.run().opening();
    return at_rest ? blank : *cursor.event();
}

}  // namespace

StagePart::StagePart(const StageView& view, const ListSurvey& list, Scene& scene)
    : view_(view),
      list_(list),
      colours_(view.palette),
      names_(view.cursor.run().names()),
      snapshot_(view.cursor.snapshot()),
      channel_(view.cursor.channel(view.channel)),
      event_(event_on_stage(view.cursor)),
      scene_(scene) {}

StagePart::Panel StagePart::panel(Rect area, std::string_view caption) const {
    Pen frame = pen(caption);
    frame.box(area, {.fill = colours_.panel, .rounding = 8});
    Rect body = area.inset(14, 7);
    Rect heading = body.cut_top(22);
    frame.label(heading.cut_left(width(Font::caption, caption), 12), caption, Font::caption,
                colours_.muted, Align::left);
    return {heading, body};
}

void StagePart::badge(std::string_view thing, Rect rect, std::string_view word, Colour colour,
                      text::Explanation explanation) const {
    Pen capsule = pen(thing);
    const bool is_quiet = colour == colours_.muted;
    capsule.box(rect, {is_quiet ? colours_.panel : colours_.tint(colour),
                       is_quiet ? colours_.border : colour, rect.h / 2});
    capsule.label(rect, word, Font::caption, colour);
    capsule.explain(rect, std::move(explanation));
}

bool StagePart::just(trace::EventKind kind) const {
    return event_.kind == kind && event_.channel == view_.channel;
}

bool StagePart::follows(trace::Id message) const {
    return message != 0 && message == view_.followed;
}

Colour StagePart::colour_of(Standing standing) const {
    if (standing == Standing::unlinked) {
        return colours_.muted;
    }
    return standing == Standing::flushed ? colours_.flushed : colours_.unflushed;
}

BoxStyle StagePart::card_style(Colour colour, trace::Id message, bool active) const {
    if (follows(message)) {
        return {colours_.tint(colour), colours_.followed, 6, 2.5F};
    }
    return {colours_.tint(colour), active ? colours_.text : colour, 6, active ? 2.F : 1.25F};
}

Scene lay_out_stage(const StageView& view, Rect area) {
    Scene scene;
    const ListSurvey list(view.cursor.channel(view.channel));
    const StagePart part(view, list, scene);

    lay_out_gauge(part, area.cut_right(area.w < 760 ? 128 : 148, gutter));
    const float spare = std::max(area.h - smallest_stage.y, 0.F);
    const auto height = [spare](float least, float share) {
        return std::round(least + spare * share);
    };
    lay_out_threads(part, area.cut_top(height(116, 0.22F), gutter));
    lay_out_pipeline(part, area.cut_top(height(54, 0.16F), gutter));
    lay_out_socket(part, area.cut_bottom(height(106, 0.22F), gutter));
    lay_out_list(part, area);
    return scene;
}

}  // namespace highwater::layout
