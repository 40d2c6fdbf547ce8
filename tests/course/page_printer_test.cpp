#include "visualizer/course/page_printer.hpp"

#include <gmock/gmock.h>

#include <sstream>

namespace highwater::course {
namespace {

using testing::HasSubstr;
using testing::Not;

class PagePrinterTest : public testing::Test {
protected:
    std::ostringstream text;
    PagePrinter out{text, text::Terminal(false)};
};

TEST_F(PagePrinterTest, WrapsUnderItsMarkerAndKeepsCodeWithItsPunctuation) {
    const std::string filler(70, 'x');
    out.wrap({{filler + " then "}, {.text = "a b", .code = true}, {", done"}}, "  • ");
    EXPECT_EQ(text.str(), "  • " + filler + " then\n    `a b`, done\n");
}

TEST_F(PagePrinterTest, AFailureShowsItsLastSteps) {
    out.result({.verdict = Verdict::failed,
                .tests_passed = 1,
                .tests_total = 4,
                .test = "Flush moves the boundary",
                .steps = std::vector<std::string>(100, "write"),
                .message = "wanted 1"});
    EXPECT_THAT(text.str(), HasSubstr("1 of 4 tests pass. The first that fails: Flush moves"));
    EXPECT_THAT(text.str(), HasSubstr("(88 earlier steps)\n  89  write\n"));
    EXPECT_THAT(text.str(), HasSubstr(" 100  write\n\n  wanted 1\n"));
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
