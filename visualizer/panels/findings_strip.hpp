#pragma once

#include <span>
#include <utility>
#include <vector>

#include "visualizer/playback/player.hpp"
#include "visualizer/widgets/ui.hpp"

namespace highwater::panels {

/// Under a stage: a button for each rule that fires in its run, and one to the whole diagnosis.
class FindingsStrip {
public:
    /// Call it first on every frame.
    void follow(const playback::Player& player);
    [[nodiscard]] std::span<const diagnosis::Finding* const> findings() const { return findings_; }

    /// The finding of this run that was last put on the stage; mostly null.
    [[nodiscard]] const diagnosis::Finding* shown() const { return shown_; }
    void note_shown(const diagnosis::Finding& finding) { shown_ = &finding; }

    struct Request {
        const diagnosis::Finding* finding = nullptr;  ///< To put on the stage.
        bool wants_diagnosis = false;
    };
    /// Takes its room from the right of `row`, and at most `room`.
    [[nodiscard]] Request draw(widgets::Ui& ui, layout::Rect& row, float room) const;

private:
    [[nodiscard]] const diagnosis::Finding* next() const;

    playback::SharedRun run_;
    trace::Id channel_ = 0;
    std::vector<const diagnosis::Finding*> findings_;
    const diagnosis::Finding* shown_ = nullptr;
};

}  // namespace highwater::panels
