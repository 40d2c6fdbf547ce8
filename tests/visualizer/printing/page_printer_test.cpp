#include "visualizer/printing/page_printer.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <functional>
#include <sstream>

namespace highwater::course {
namespace {

using testing::HasSubstr;
using testing::Not;

class PagePrinterTest : public testing::Test {
protected:
    std::ostringstream text;
    printing::PagePrinter out{text, text::Terminal(false)};
};

TEST_F(PagePrinterTest, WrapsUnderItsMarkerAndKeepsCodeWithItsPunctuation) {
    const std::string filler(70, 'x');
    out.wrap({{filler + " then "}, {.text = "a b", .code = true}, {", done"}}, "  • ");
    EXPECT_EQ(text.str(), "  • " + filler + " then\n    `a b`, done\n");
}

std::string at_width(std::size_t width, const std::function<void(printing::PagePrinter&)>& print) {
    std::ostringstream text;
    printing::PagePrinter out(text, text::Terminal(false, width));
    print(out);
    return text.str();
}

std::string wrapped_at(std::size_t width, std::string_view words, std::string_view marker = "") {
    return at_width(width, [&](printing::PagePrinter& out) { out.wrap(words, marker); });
}

TEST(PagePrinterWidth, AnyScriptWrapsByItsWidthOnTheScreen) {
    EXPECT_EQ(wrapped_at(12, "先写入，再刷新吧。完", "注 "), "注 先写入，\n   再刷新\n   吧。完\n");
    EXPECT_EQ(wrapped_at(13, "запись буфера полна"), "запись буфера\nполна\n");
    EXPECT_EQ(wrapped_at(3, "e\u0301e\u0301 a b"), "e\u0301e\u0301\na b\n");
    EXPECT_EQ(wrapped_at(4, "กขคงจฉ"), "กขคง\nจฉ\n");
}

TEST(PagePrinterWidth, CommandsAndPathsStayWhole) {
    EXPECT_EQ(wrapped_at(8, "Type `./run check 1` on 我的练习/一个文件.cpp now"),
              "Type\n`./run check 1`\non\n我的练习/一个文件.cpp\nnow\n");
}

TEST(PagePrinterWidth, AFigureStaysWithItsName) {
    const auto print = [](printing::PagePrinter& out) {
        out.fields(text::Style::bold, "a 1  b 2  c 3", "= ");
    };
    EXPECT_EQ(at_width(13, print), "= a 1  b 2\n  c 3\n");
}

TEST(PagePrinterWidth, ATableLinesUpAndWrapsAnyColumn) {
    const Block table{.kind = Block::Kind::table,
                      .rows = {{{{"水位"}}, {{"a"}}}, {{{"one two three"}}, {{"b"}}}}};
    EXPECT_EQ(at_width(12, [&](printing::PagePrinter& out) { out.block(table); }),
              "  水位     a\n  ----------\n  one two  b\n  three\n\n");
}

TEST_F(PagePrinterTest, AFailureFoldsRepeatedStepsAndKeepsTheOneThatDiffers) {
    std::vector<std::string> steps(100, "write 1");
    steps[40] = "write 3000000000";
    out.result({.verdict = Verdict::failed,
                .tests_passed = 1,
                .tests_total = 4,
                .test = "Flush moves the boundary",
                .steps = steps,
                .message = "wanted 1"});
    EXPECT_THAT(text.str(), HasSubstr("1 of 4 tests pass. The first that fails: Flush moves"));
    EXPECT_THAT(text.str(), HasSubstr("   2  write 1\n      (steps 3 to 39 are like those above)\n"
                                      "  40  write 1\n  41  write 3000000000\n"));
    EXPECT_THAT(text.str(), HasSubstr(" 100  write 1\n\n  wanted 1\n"));
}

TEST_F(PagePrinterTest, StepsThatDifferOnlyInTheirNumbersAreFoldedToo) {
    std::vector<std::string> steps(300);
    for (std::size_t index = 0; index < steps.size(); ++index) {
        steps[index] = index == 150 ? "close" : "write " + std::to_string(index);
    }
    out.result({.verdict = Verdict::failed, .tests_total = 1, .steps = steps});
    EXPECT_THAT(text.str(), HasSubstr(" 151  close\n"));
    EXPECT_LT(std::ranges::count(text.str(), '\n'), 30);
}

TEST_F(PagePrinterTest, WhatALearnersCodePrintsCannotSteerTheTerminal) {
    const std::string hostile = "\x1b[2J {} %s";
    out.result({.verdict = Verdict::crashed,
                .tests_total = 1,
                .test = hostile,
                .steps = {hostile},
                .message = hostile,
                .details = hostile,
                .notes = {hostile}});
    EXPECT_THAT(text.str(), Not(HasSubstr("\x1b")));
    EXPECT_THAT(text.str(), HasSubstr("[2J {} %s"));
}

}  // namespace
}  // namespace highwater::course
