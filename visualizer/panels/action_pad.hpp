#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "visualizer/playback/cursor.hpp"
#include "visualizer/widgets/ui.hpp"

namespace highwater::panels {

/// Buttons that each make a step of the scenario language.
class ActionPad {
public:
    static constexpr float height = 7 * 29;

    /// Returns the step whose button was pressed. `last_message` is the latest write so far.
    std::optional<std::string> draw(widgets::Ui& ui, layout::Rect area,
                                    const trace::ChannelState& channel, trace::Id last_message);

private:
    void draw_choices(widgets::Ui& ui, layout::Rect& area, trace::Id last_message);
    [[nodiscard]] std::string message() const;

    std::string actor_ = "loop";
    std::string form_ = "direct";
    bool void_promise_ = false;
    std::int64_t size_ = 1024;
    std::int64_t times_ = 1;
};

}  // namespace highwater::panels
