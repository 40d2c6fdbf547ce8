#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace highwater::layout {

struct Colour {
    float red = 0;
    float green = 0;
    float blue = 0;
    float alpha = 0;

    [[nodiscard]] Colour faded(float opacity) const { return {red, green, blue, alpha * opacity}; }
    bool operator==(const Colour&) const = default;
};

[[nodiscard]] Colour mix(Colour from, Colour to, float amount);

enum class Theme : std::uint8_t { dark, light };

struct Palette {
    Colour window;
    Colour panel;
    Colour well;  ///< A sunken area within a panel.
    Colour border;
    Colour text;
    Colour muted;
    Colour flushed;  ///< Also the colour of whatever is selected.
    Colour unflushed;
    Colour task;
    Colour handler;  ///< Of what a handler holds.
    Colour good;     ///< Also the colour of bytes that the kernel has.
    Colour bad;
    Colour followed;

    /// A background that goes with an outline of `colour`.
    [[nodiscard]] Colour tint(Colour colour) const { return mix(panel, colour, 0.15F); }
};

[[nodiscard]] const Palette& palette_of(Theme theme);

enum class Font : std::uint8_t {
    small,
    caption,
    body,
    strong,
    prose,
    prose_strong,
    prose_italic,
    title,
    code,
    prose_code,
    figure,
};
inline constexpr std::size_t font_count = static_cast<std::size_t>(Font::figure) + 1;

enum class Align : std::uint8_t { left, centre, right };

/// All that a layout needs to know about fonts.
class Ruler {
public:
    virtual ~Ruler() = default;
    [[nodiscard]] virtual float width(Font font, std::string_view text) const = 0;
};

}  // namespace highwater::layout
