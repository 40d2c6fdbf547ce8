#include "visualizer/widgets/stand_ins.hpp"

#include <unistr.h>

#include <algorithm>
#include <array>
#include <cstdint>

namespace highwater::widgets {
namespace {

// ImGui refuses private-use characters from the keyboard, so a block of rare ideographs lends its
// numbers. Those ideographs get stand-ins themselves.
constexpr char16_t first_stand_in = 0x3400;
constexpr char16_t last_stand_in = 0x4DBF;

constexpr char16_t replacement = 0xFFFD;
constexpr char32_t first_stray_byte = 0x110000;  // Just past Unicode's end.

char32_t take_character(std::string_view& text) {
    ucs4_t character = 0;
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
    const int length = u8_mbtoucr(&character, bytes, text.size());
    text.remove_prefix(static_cast<std::size_t>(std::max(length, 1)));
    return length < 0 || character == 0 ? first_stray_byte + bytes[0] : character;
}

void append_character(std::string& text, char32_t character) {
    if (character >= first_stray_byte) {
        text += static_cast<char>(character - first_stray_byte);
        return;
    }
    std::array<std::uint8_t, 4> bytes{};
    const int length = u8_uctomb(bytes.data(), character, bytes.size());
    text.append(bytes.begin(), bytes.begin() + std::max(length, 0));
}

}  // namespace

char16_t StandIns::of(char32_t character) {
    if (character < first_stand_in || (character > last_stand_in && character <= 0xFFFF)) {
        return static_cast<char16_t>(character);
    }
    if (!lent_.contains(character)) {
        if (first_stand_in + originals_.size() > last_stand_in) {
            return replacement;
        }
        lent_[character] = static_cast<char16_t>(first_stand_in + originals_.size());
        originals_.push_back(character);
    }
    return lent_[character];
}

char32_t StandIns::original_of(char16_t stand_in) const {
    const bool is_lent =
        stand_in >= first_stand_in && stand_in < first_stand_in + originals_.size();
    return is_lent ? originals_[stand_in - first_stand_in] : char32_t{stand_in};
}

char32_t StandIns::drawn_for(char16_t stand_in) const {
    const char32_t original = original_of(stand_in);
    return original < first_stray_byte ? original : char32_t{replacement};
}

std::u16string StandIns::of(std::string_view text) {
    std::u16string stand_ins;
    while (!text.empty()) {
        stand_ins += of(take_character(text));
    }
    return stand_ins;
}

std::string StandIns::restored(std::string_view spelling) const {
    std::string text;
    while (!spelling.empty()) {
        append_character(text, original_of(static_cast<char16_t>(take_character(spelling))));
    }
    return text;
}

std::string spelling_of(char32_t character) {
    std::string spelling;
    append_character(spelling, character);
    return spelling;
}

std::string spelling_of(std::u16string_view stand_ins) {
    std::string spelling;
    for (const char16_t stand_in : stand_ins) {
        append_character(spelling, stand_in);
    }
    return spelling;
}

bool is_ascii(std::string_view text) {
    return std::ranges::all_of(text, [](char byte) { return static_cast<signed char>(byte) > 0; });
}

}  // namespace highwater::widgets
