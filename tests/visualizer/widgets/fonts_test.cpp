#include <gmock/gmock.h>

#include <set>

#include "visualizer/embedded/files.hpp"
#include "visualizer/support/sitting.hpp"
#include "visualizer/widgets/imgui_version.hpp"
#include "visualizer/widgets/stand_ins.hpp"

namespace highwater::test {
namespace {

using layout::Font;
using Presence = widgets::imgui_version::Presence;

std::string ideographs(char32_t from, char32_t count) {
    std::string text;
    for (char32_t index = from; index < from + count; ++index) {
        text += widgets::spelling_of(U'一' + index);
    }
    return text;
}

Presence presence_in(const widgets::Gui& gui, Font font, char32_t character) {
    return widgets::imgui_version::presence_of(*gui.fonts()[font],
                                               gui.fonts().stand_ins().of(character));
}

TEST(Scripts, EachCharacterHasAGlyphOfItsOwn) {
    const std::string_view typeface = embedded::find("Inter-Regular.otf").value_or("");
    widgets::Foundry foundry;
    std::set<std::vector<unsigned char>> pictures;
    // The last is in no font, so any other that was missing would look the same.
    const std::u32string characters = U"中文水かカжяλő\U0010FFFD";
    for (const char32_t character : characters) {
        pictures.insert(foundry.render({typeface, 14, character}).coverage);
    }
    EXPECT_EQ(pictures.size(), characters.size());
}

TEST(Scripts, OnlyWhatIsInSightIsRenderedAndOnlyInItsOwnFont) {
    Sitting sitting;
    std::string text;
    for (char32_t line = 0; line < 300; ++line) {
        text += "# " + ideographs(line * 30, 30) + "\n";
    }
    write_atomically(sitting.path("水ж.scenario"), text);
    sitting.drop(sitting.path("水ж.scenario"));
    EXPECT_EQ(presence_in(sitting.gui(), Font::strong, U'水'), Presence::drawable);
    EXPECT_EQ(presence_in(sitting.gui(), Font::strong, U'ж'), Presence::drawable);
    EXPECT_EQ(presence_in(sitting.gui(), Font::prose_code, U'一'), Presence::drawable);
    EXPECT_EQ(presence_in(sitting.gui(), Font::prose_code, U'一' + 8999), Presence::measurable);
    EXPECT_NE(presence_in(sitting.gui(), Font::title, U'一'), Presence::drawable);
}

TEST(Scripts, ScreenfulsOfNewCharactersAllShowAndTheTextureStaysSmall) {
    constexpr char32_t columns = 60;
    constexpr char32_t rows = 35;
    widgets::Gui gui;
    for (char32_t first = 0; first < 4 * rows * columns; first += rows * columns) {
        const auto draw = [first](widgets::Ui& ui) {
            layout::Rect area = ui.screen();
            for (char32_t row = 0; row < rows; ++row) {
                ui.label(area.cut_top(20), ideographs(first + row * columns, columns), Font::body,
                         ui.colours().text);
            }
        };
        int frames = 0;
        do {
            gui.set_scale(1);
            ASSERT_LT(++frames, 5);
        } while (gui.frame({.pixels = {1280, 720}}, {}, draw));
        for (char32_t index = first; index < first + rows * columns; ++index) {
            ASSERT_EQ(presence_in(gui, Font::body, U'一' + index), Presence::drawable);
        }
    }
    if (const auto atlas = widgets::imgui_version::atlas_to_upload()) {
        EXPECT_LE(std::max(atlas->width, atlas->height), 2048);
    }
}

TEST(Scripts, AnExcerptEndsAfterAWholeLetter) {
    widgets::Gui gui;
    gui.set_scale(1);
    const std::set<std::string> whole{"", "水…", "水e\u0301…", "水e\u0301😀…", "水e\u0301😀ж…"};
    std::set<std::string> seen;
    gui.frame({.pixels = {100, 100}}, {}, [&](widgets::Ui& ui) {
        const float most = ui.width(Font::body, "水e\u0301😀ж…");
        for (int room = 0; static_cast<float>(room) < most + 3; ++room) {
            seen.insert(ui.excerpt("水e\u0301😀ж水水水", Font::body, static_cast<float>(room)));
        }
    });
    EXPECT_EQ(seen, whole);
}

TEST(Scripts, StandInsGiveBackAnyBytes) {
    widgets::StandIns stand_ins;
    const std::string text = std::string("😀㐀㐁\U00020BB7 caf\xE9 \xF0\x9F ж") + '\0';
    EXPECT_EQ(stand_ins.restored(widgets::spelling_of(stand_ins.of(text))), text);
}

TEST(Scripts, TypingKeepsWhatImGuiCannotHold) {
    Sitting sitting;
    sitting.app().tabs().open<screens::SandboxScreen>().open({"test.scenario", "# 😀"},
                                                             screens::SandboxScreen::Origin::copy);
    sitting.settle();
    sitting.click({200, 700});
    sitting.type("水\U00020BB7");
    EXPECT_EQ(sitting.app().tabs().find<screens::SandboxScreen>().scenario().text,
              "# 😀水\U00020BB7");
}

}  // namespace
}  // namespace highwater::test
