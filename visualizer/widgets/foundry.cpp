#include "visualizer/widgets/foundry.hpp"

#include <freetype/freetype.h>
#include <freetype/ftadvanc.h>

#include <cmath>
#include <cstddef>
#include <new>

namespace highwater::widgets {
namespace {

FT_Library new_library() {
    FT_Library library = nullptr;
    if (FT_Init_FreeType(&library) != 0) {
        throw std::bad_alloc();
    }
    return library;
}

}  // namespace

FT_Face Foundry::installed_face_with(char32_t character) {
    for (const InstalledFonts::Face& face : use<InstalledFonts>().faces_with(character)) {
        const auto [opened, is_new] = installed_.try_emplace(face);
        if (is_new) {
            FT_New_Face(library_.get(), face.first.c_str(), face.second, &opened->second);
        }
        if (opened->second != nullptr && FT_IS_SCALABLE(opened->second)) {
            return opened->second;
        }
    }
    return nullptr;
}

Foundry::Foundry() : library_(new_library(), FT_Done_FreeType) {}

Foundry::~Foundry() = default;

FT_Face Foundry::face_for(const Order& order) {
    FT_Face& own = typefaces_[order.typeface.data()];
    if (own == nullptr &&
        FT_New_Memory_Face(library_.get(), reinterpret_cast<const FT_Byte*>(order.typeface.data()),
                           std::ssize(order.typeface), 0, &own) != 0) {
        throw std::bad_alloc();
    }
    FT_Face face = own;
    if (FT_Get_Char_Index(own, order.character) == 0) {
        FT_Face installed = installed_face_with(order.character);
        face = installed != nullptr ? installed : own;
    }
    FT_Set_Char_Size(face, 0, std::lround(order.em * 64), 0, 0);
    return face;
}

Glyph Foundry::measure(const Order& order) {
    FT_Face face = face_for(order);
    FT_Fixed advance = 0;
    FT_Get_Advance(face, FT_Get_Char_Index(face, order.character), FT_LOAD_NO_HINTING, &advance);
    return {.advance = std::round(static_cast<float>(advance) / 0x10000)};
}

Glyph Foundry::render(const Order& order) {
    Glyph glyph = measure(order);
    FT_Face face = face_for(order);
    if (FT_Load_Char(face, order.character,
                     FT_LOAD_RENDER | FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_LIGHT) != 0) {
        return glyph;
    }
    const FT_Bitmap& bitmap = face->glyph->bitmap;
    glyph.left = face->glyph->bitmap_left;
    glyph.top = face->glyph->bitmap_top;
    glyph.width = static_cast<int>(bitmap.width);
    glyph.height = static_cast<int>(bitmap.rows);
    for (std::ptrdiff_t row = 0; row < glyph.height; ++row) {
        const unsigned char* first = bitmap.buffer + row * bitmap.pitch;
        glyph.coverage.insert(glyph.coverage.end(), first, first + glyph.width);
    }
    return glyph;
}

}  // namespace highwater::widgets
