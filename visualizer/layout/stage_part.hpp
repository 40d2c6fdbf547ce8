#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "highwater/trace/list_survey.hpp"
#include "visualizer/layout/stage.hpp"

// What the parts of the stage share. Only they and stage.cpp use it.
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
    /// A body that needs no more than `tallest` is centred, and its caption stays with it.
    [[nodiscard]] Panel panel(Rect area, std::string_view caption,
                              float tallest = std::numeric_limits<float>::max()) const;
    /// A word in a capsule.
    void badge(std::string_view thing, Rect rect, std::string_view word, Colour colour,
               text::Explanation explanation, trace::Id id = 0) const;

    /// A channel's writability, in a capsule.
    void writability_badge(Rect rect, const trace::ChannelState& channel, trace::Id id = 0) const;
    /// In place of a panel's contents.
    void remark(std::string_view thing, Rect rect, std::string_view words) const;

    /// A stretch of a bar.
    struct Layer {
        std::string_view name;
        std::int64_t bytes = 0;
        Colour colour;
    };
    /// What the counter is the sum of, the oldest bytes first.
    [[nodiscard]] std::vector<Layer> layers_of_pending() const;
    /// A bar that fills from the left, and is full at `scale`. Returns what the layers leave free.
    Rect meter(Pen& pen, Rect bar, std::span<const Layer> layers, double scale) const;
    /// Where that many bytes come to on a meter.
    [[nodiscard]] static float x_on(Rect bar, std::int64_t bytes, double scale);

    /// What a thread is doing, or what keeps it from it.
    struct Activity {
        std::string words;
        std::string in_short;
        bool is_stuck = false;
    };
    [[nodiscard]] Activity activity_of(trace::NameId thread) const;
    /// Steps and the peer's doings are not the work of a thread in the program.
    [[nodiscard]] bool at_work(trace::NameId thread) const;

    [[nodiscard]] bool knows(trace::Aspect aspect) const { return channel_.known.has(aspect); }
    /// Only a scripted peer is known to have read all that has left the send buffer.
    [[nodiscard]] std::optional<std::int64_t> read_by_peer() const;
    /// Of the channel, over the whole run.
    [[nodiscard]] const Digest::History& history() const {
        return view_.digest->history_of(view_.channel);
    }
    /// For a part that takes less than its row.
    void claim(text::Part part, Rect area) const;

    /// Whether the event is of this kind, and happened on the channel that is shown.
    [[nodiscard]] bool just(trace::EventKind kind) const;
    [[nodiscard]] bool follows(trace::Id message) const;
    /// What such entries wait for.
    [[nodiscard]] text::Words remark_on(Standing standing) const;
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

void lay_out_program(const StagePart& part, Rect area);
void lay_out_channels(const StagePart& part, Rect area);
void lay_out_lanes(const StagePart& part, Rect area);
void lay_out_threads(const StagePart& part, Rect area);
void lay_out_pipeline(const StagePart& part, Rect area);
void lay_out_buffer(const StagePart& part, Rect area);
void lay_out_both_buffers(const StagePart& part, Rect area);
void lay_out_list(const StagePart& part, Rect area);
void lay_out_socket(const StagePart& part, Rect area);
void lay_out_send_buffer(const StagePart& part, Rect area);
void lay_out_bytes(const StagePart& part, Rect area);
void lay_out_pool(const StagePart& part, Rect area);
void lay_out_wire(const StagePart& part, Rect area);
void lay_out_promises(const StagePart& part, Rect area);
void lay_out_gauge(const StagePart& part, Rect area);
void lay_out_lying_gauge(const StagePart& part, Rect area);

}  // namespace highwater::layout
