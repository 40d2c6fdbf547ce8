#pragma once

#include <array>

#include "visualizer/layout/style.hpp"

struct ImFont;

namespace highwater::widgets {

/// The embedded fonts, rendered for one scale so that text is never stretched.
class Fonts final : public layout::Ruler {
public:
    /// Fills the current ImGui context's atlas. Call it between frames.
    void load(float scale);

    [[nodiscard]] ImFont* operator[](layout::Font font) const;
    [[nodiscard]] float line_height(layout::Font font) const;
    /// From the top of a line to its baseline.
    [[nodiscard]] float ascent(layout::Font font) const;
    [[nodiscard]] float width(layout::Font font, std::string_view text) const override;
    /// The longest start of `text` that fits, in whole characters.
    [[nodiscard]] std::string_view fitting(layout::Font font, std::string_view text,
                                           float room) const;

private:
    std::array<ImFont*, layout::font_count> fonts_{};
};

}  // namespace highwater::widgets
