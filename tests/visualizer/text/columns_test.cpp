#include "visualizer/text/columns.hpp"

#include <gmock/gmock.h>

#include <random>

namespace highwater::text {
namespace {

using testing::ElementsAre;

TEST(Columns, WideCharactersTakeTwoAndAccentsNone) {
    EXPECT_EQ(display_width(""), 0);
    EXPECT_EQ(display_width("flush •"), 7);
    EXPECT_EQ(display_width("запись"), 6);
    EXPECT_EQ(display_width("高水位，ｘ"), 10);
    EXPECT_EQ(display_width("e\u0301"), 1);
    EXPECT_EQ(padded("水位", 6), "水位  ");
    EXPECT_EQ(padded("水位", 3), "水位");
}

TEST(Columns, ChineseBreaksBetweenCharactersButKeepsItsPunctuation) {
    EXPECT_THAT(unbreakable_pieces("先写，再（刷新）。 ok"),
                ElementsAre("先", "写，", "再", "（刷", "新）。 ", "ok"));
    EXPECT_THAT(unbreakable_pieces("用write-x吧"), ElementsAre("用", "write-x", "吧"));
    EXPECT_THAT(unbreakable_pieces("读/写。"), ElementsAre("读/", "写。"));
}

TEST(Columns, WordsOptionsAndPathsStayWhole) {
    EXPECT_THAT(unbreakable_pieces("запись  --no-wait 我的/练习-1.cpp"),
                ElementsAre("запись  ", "--no-wait ", "我的/练习-1.cpp"));
}

TEST(Columns, ALetterKeepsItsAccents) {
    EXPECT_THAT(letters_of("e\u0301水x"), ElementsAre("e\u0301", "水", "x"));
}

TEST(Columns, CuttingLosesNothingEvenOfBrokenText) {
    const std::vector<std::string> parts{" ", "a", "/", "水", "。", "\u0301", "\xE6", "\x80", "\n"};
    std::mt19937 random(1);
    for (int round = 0; round < 500; ++round) {
        std::string text;
        for (auto count = random() % 12; count > 0; --count) {
            text += parts[random() % parts.size()];
        }
        for (const auto& pieces : {unbreakable_pieces(text), letters_of(text)}) {
            std::string joined;
            for (const std::string_view piece : pieces) {
                EXPECT_FALSE(piece.empty());
                joined += piece;
            }
            EXPECT_EQ(joined, text);
        }
    }
}

}  // namespace
}  // namespace highwater::text
