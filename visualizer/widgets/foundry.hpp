#pragma once

#include <map>
#include <memory>
#include <string_view>
#include <vector>

#include "visualizer/base/installed_fonts.hpp"

struct FT_FaceRec_;
struct FT_LibraryRec_;

namespace highwater::widgets {

/// A character's picture. All is in pixels, and `top` counts upwards from the baseline.
struct Glyph {
    float advance = 0;
    int left = 0;
    int top = 0;
    int width = 0;
    int height = 0;
    std::vector<unsigned char> coverage;
};

/// Makes glyphs one at a time: from the typeface that is asked for if it has the character, or else
/// from the best installed font that does. If none does, the glyph is the typeface's sign for that.
class Foundry {
public:
    struct Order {
        std::string_view typeface;  ///< The bytes of a font file, which outlive the foundry.
        float em = 0;               ///< In pixels.
        char32_t character = 0;
    };

    Foundry();
    ~Foundry();
    Foundry(const Foundry&) = delete;
    Foundry& operator=(const Foundry&) = delete;

    /// Only the advance, which is far quicker.
    [[nodiscard]] Glyph measure(const Order& order);
    [[nodiscard]] Glyph render(const Order& order);

private:
    /// Null if no font has an outline for it.
    [[nodiscard]] FT_FaceRec_* installed_face_with(char32_t character);

    /// Set to the order's size.
    [[nodiscard]] FT_FaceRec_* face_for(const Order& order);

    std::unique_ptr<FT_LibraryRec_, int (*)(FT_LibraryRec_*)> library_;  ///< It owns all faces.
    std::map<const char*, FT_FaceRec_*> typefaces_;
    std::map<InstalledFonts::Face, FT_FaceRec_*> installed_;
};

}  // namespace highwater::widgets
