#include "visualizer/widgets/fonts.hpp"

#include <algorithm>
#include <limits>

#include "visualizer/embedded/files.hpp"
#include "visualizer/widgets/imgui_version.hpp"

namespace highwater::widgets {
namespace {

struct Face {
    std::string_view file;
    float line_per_em;  // ImGui sizes a font by its line.
};

constexpr Face regular{"Inter-Regular.otf", 1.21F};
constexpr Face semibold{"Inter-SemiBold.otf", 1.21F};
constexpr Face italic{"Inter-Italic.otf", 1.21F};
constexpr Face mono{"JetBrainsMono-Regular.ttf", 1.32F};

struct Cut {
    Face face;
    float em;
    bool shows_user_text = false;
};

// In the order of layout::Font.
constexpr std::array<Cut, layout::font_count> cuts{{
    {regular, 12.4F, true},
    {semibold, 11.6F},
    {regular, 14, true},
    {semibold, 14, true},
    {regular, 15, true},
    {semibold, 15},
    {italic, 15},
    {semibold, 22},
    {mono, 12, true},
    {mono, 13.6F},
    {mono, 26},
}};

// Latin-1, punctuation, arrows, the minus sign and comparisons; then with more alphabets.
constexpr auto own_glyphs = std::to_array<ImWchar>(
    {0x20, 0xFF, 0x2010, 0x203A, 0x2190, 0x2193, 0x2212, 0x2212, 0x2260, 0x2265, 0});
constexpr auto more_glyphs = std::to_array<ImWchar>(
    {0x20, 0x17F, 0x386, 0x45F, 0x2010, 0x203A, 0x2190, 0x2193, 0x2212, 0x2212, 0x2260, 0x2265, 0});

}  // namespace

void Fonts::load(float scale) {
    imgui_version::clear_fonts();
    for (std::size_t index = 0; index < cuts.size(); ++index) {
        const Cut& cut = cuts.at(index);
        fonts_.at(index) = imgui_version::add_font(
            embedded::find(cut.face.file).value(), cut.em * cut.face.line_per_em, scale,
            cut.shows_user_text ? more_glyphs.data() : own_glyphs.data());
    }
    imgui_version::finish_fonts(scale);
}

ImFont* Fonts::operator[](layout::Font font) const {
    return fonts_.at(static_cast<std::size_t>(font));
}

float Fonts::line_height(layout::Font font) const {
    return imgui_version::line_height_of(*(*this)[font]);
}

float Fonts::ascent(layout::Font font) const { return imgui_version::ascent_of(*(*this)[font]); }

float Fonts::width(layout::Font font, std::string_view text) const {
    return text.empty() ? 0
                        : (*this)[font]
                              ->CalcTextSizeA(line_height(font), std::numeric_limits<float>::max(),
                                              0, text.data(), text.data() + text.size())
                              .x;
}

std::string_view Fonts::fitting(layout::Font font, std::string_view text, float room) const {
    const char* end = text.data();
    if (!text.empty()) {
        (*this)[font]->CalcTextSizeA(line_height(font), std::max(room, 0.F), 0, text.data(),
                                     text.data() + text.size(), &end);
    }
    return {text.data(), end};
}

}  // namespace highwater::widgets
