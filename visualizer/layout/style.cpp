#include "visualizer/layout/style.hpp"

#include <cmath>

namespace highwater::layout {
namespace {

constexpr Colour rgb(std::uint32_t hex) {
    const auto channel = [hex](int shift) { return static_cast<float>(hex >> shift & 0xFF) / 255; };
    return {channel(16), channel(8), channel(0), 1};
}

constexpr Palette dark{
    .window = rgb(0x111319),
    .panel = rgb(0x1b1f29),
    .well = rgb(0x12151c),
    .border = rgb(0x323949),
    .text = rgb(0xe7eaf1),
    .muted = rgb(0x929bae),
    .flushed = rgb(0x4fb4ee),
    .unflushed = rgb(0xf0b64f),
    .task = rgb(0xb794f6),
    .handler = rgb(0xf2925c),
    .good = rgb(0x52d39a),
    .bad = rgb(0xff7b6e),
    .followed = rgb(0xff8ad8),
};

constexpr Palette light{
    .window = rgb(0xe6e9ef),
    .panel = rgb(0xffffff),
    .well = rgb(0xf3f5f8),
    .border = rgb(0xcbd1dc),
    .text = rgb(0x1a1f2b),
    .muted = rgb(0x5c6679),
    .flushed = rgb(0x0a6cb0),
    .unflushed = rgb(0x9a6000),
    .task = rgb(0x7044c8),
    .handler = rgb(0xb04a10),
    .good = rgb(0x0e7a4e),
    .bad = rgb(0xc22f22),
    .followed = rgb(0xb81d86),
};

}  // namespace

Colour mix(Colour from, Colour to, float amount) {
    return {std::lerp(from.red, to.red, amount), std::lerp(from.green, to.green, amount),
            std::lerp(from.blue, to.blue, amount), std::lerp(from.alpha, to.alpha, amount)};
}

const Palette& palette_of(Theme theme) { return theme == Theme::dark ? dark : light; }

}  // namespace highwater::layout
