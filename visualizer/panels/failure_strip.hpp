#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "visualizer/playback/player.hpp"
#include "visualizer/widgets/ui.hpp"

namespace highwater::panels {

/// Why a learner's run ends where it does. Their file is that run's listing.
struct Failure {
    std::string test;
    std::string message;
    std::size_t line = 0;  ///< Of their file; zero if none is known.
    std::string about_line;
    /// How far the solution's run has come when it has played the step that failed.
    std::size_t reference_position = 0;
    bool starts_function = false;  ///< The line stands for the whole of one.
};

/// Over a learner's run: the test that failed, its message, and their line.
class FailureStrip {
public:
    /// Takes the player, whose first run is the learner's, to the failure if there is one.
    void open(std::optional<Failure> failure, playback::Player& player);
    void clear() { failure_.reset(); }
    [[nodiscard]] bool is_at(const playback::Player& player) const {
        return failure_ && player.position() == moment_;
    }

    /// Takes its room from the top of `area`. Without a failure it takes none.
    void draw(widgets::Ui& ui, layout::Rect& area, playback::Player& player);

private:
    /// Returns the height of all of it.
    float draw_message(widgets::Ui& ui, layout::Rect column, float room) const;
    void draw_fold_button(widgets::Ui& ui, layout::Rect& row);
    void draw_way_back(widgets::Ui& ui, layout::Rect& row, playback::Player& player) const;
    void draw_code(widgets::Ui& ui, layout::Rect area, playback::Player& player);

    std::optional<Failure> failure_;
    std::size_t moment_ = 0;
    bool is_new_ = false;
    bool is_folded_ = false;
    std::size_t columns_ = 0;
    std::vector<layout::CodeRow> rows_;
};

}  // namespace highwater::panels
