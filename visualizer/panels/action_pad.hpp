#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "visualizer/playback/player.hpp"
#include "visualizer/playback/script.hpp"
#include "visualizer/text/screen_words.hpp"
#include "visualizer/widgets/ui.hpp"

namespace highwater::panels {

/// Buttons and menus that each make a line of the scenario language.
class ActionPad {
public:
    static constexpr float height = 8 * 29;

    /// What was asked for; mostly neither.
    struct Request {
        std::optional<std::string> step;
        std::optional<playback::SetUpLine> set_up_line;
    };
    Request draw(widgets::Ui& ui, layout::Rect area, const playback::Player& player,
                 const playback::Rehearsal& rehearsal);

private:
    void draw_choices(widgets::Ui& ui, layout::Rect& area, const playback::Rehearsal& rehearsal);
    void draw_menus(widgets::Ui& ui, layout::Rect row, const scenario::Scenario& set_up,
                    Request& request) const;
    /// The rarer ones, as far as the set-up gives them a meaning.
    [[nodiscard]] std::vector<std::string> more_steps(const scenario::Scenario& set_up) const;

    /// `who` does `what` on the chosen channel.
    [[nodiscard]] std::string step(std::string_view who, std::string_view what) const;
    [[nodiscard]] std::string write(std::string_view verb) const;
    [[nodiscard]] std::string times() const;

    std::string actor_ = "loop";
    std::string channel_;  ///< Empty while there is only one.
    std::string form_ = "direct";
    std::string promise_ = words::usual_promise;
    std::string guard_ = words::no_guard;
    std::int64_t size_ = 1024;
    std::int64_t times_ = 1;
};

}  // namespace highwater::panels
