#include <gmock/gmock.h>

#include <string>

#include "visualizer/base/user_error.hpp"
#include "visualizer/course/chapter.hpp"

namespace highwater::course {
namespace {

using Kind = Block::Kind;

constexpr const char* open_answer = "<details class=\"answer\"><summary>Answer</summary>\n\n";
constexpr const char* predicting = "<!-- predict: sent -->\n**Predict:** How many?\n\n";
constexpr const char* two_choices =
    "<details><summary>0</summary>\n\nNo.\n\n</details>\n"
    "<details><summary>1</summary>\n\nRight.\n\n</details>\n";

Page page_holding(const std::string& body) {
    return parse_chapter("# T\n\nS.\n\n## First\n<!-- stage: a at end -->\n\n" + body, "README.md")
        .pages.front();
}

void expect_fold_refused(const std::string& body, const std::string& cause) {
    EXPECT_THAT(
        [&] { page_holding(body); },
        testing::ThrowsMessage<UserError>(testing::AllOf(
            testing::StartsWith(R"(README.md, page "First": )"), testing::HasSubstr(cause))))
        << body;
}

TEST(Folds, HoldTheirBlocksAndGiveTheirFiguresToThePage) {
    const Page page =
        page_holding(std::string("Why?\n\n") + open_answer +
                     "It is 96<!--= pending -->.\n\n- One\n\n```cpp a.cpp\nx;\n```\n\n"
                     "</details>\n"
                     "<details class=\"aside\"><summary>4.0 &amp; 4.1</summary>\n\n"
                     "| A |\n|---|\n| 1 |\n\n</details>\n\nAfterwards.\n");
    ASSERT_EQ(page.blocks.size(), 4U);
    const Block& first = page.blocks[1];
    EXPECT_EQ(first.kind, Kind::folded_answer);
    ASSERT_EQ(first.folded.size(), 3U);
    EXPECT_EQ(plain(first.folded[0].text), "It is 96.");
    EXPECT_EQ(first.folded[2].file, "a.cpp");
    EXPECT_EQ(page.blocks[2].kind, Kind::folded_aside);
    EXPECT_EQ(plain(page.blocks[2].text), "4.0 & 4.1");
    EXPECT_EQ(page.blocks[2].folded.at(0).kind, Kind::table);
    EXPECT_EQ(page.figures.at(0).quoted, "96");
}

TEST(Folds, AreNoChoicesOfAPrediction) {
    const std::string fold = std::string(open_answer) + "Right. Folded.\n\n</details>\n\n";
    const Page page = page_holding(fold + predicting + two_choices + fold);
    EXPECT_EQ(page.prediction.value().choices.size(), 2U);
    ASSERT_EQ(page.blocks.size(), 3U);
    EXPECT_TRUE(page.blocks[0].is_fold());
    EXPECT_TRUE(page.blocks[2].is_fold());
    expect_fold_refused(predicting + ("<details><summary>0</summary>\n\n" + fold), "not within it");
}

TEST(Folds, MustBeClosed) {
    for (const std::string next : {"", "## Second\n\n</details>\n", open_answer}) {
        expect_fold_refused(open_answer + ("Words.\n\n" + next),
                            R"(fold "Answer" needs its </details>)");
    }
}

TEST(Folds, MustBeOpenedAsTheManualSays) {
    for (const std::string line :
         {R"(<details class="anwser"><summary>A</summary>)", R"(<details class="answer">)",
          R"(<details class="aside"><summary></summary>)",
          R"(<details class="aside"><summary><b>A</b></summary>)",
          R"(<details class="aside"><summary>A</summary> Words.)"}) {
        expect_fold_refused(line + "\n\nWords.\n\n</details>\n", "opens no fold");
    }
}

TEST(Folds, HoldProseAndNothingElse) {
    const auto holding = [](const std::string& inside) {
        return open_answer + inside + "</details>\n";
    };
    expect_fold_refused(holding(""), "is empty");
    expect_fold_refused(holding("![A picture](a.png)\n\n"), R"(cannot hold "a.png")");
    expect_fold_refused(holding("<!-- exercise -->\n\n"), R"(cannot hold "<!-- exercise -->")");
    expect_fold_refused("<details class=\"aside\"><summary>A</summary>\nWords.\n</details>\n",
                        "a blank line after its summary");
}

}  // namespace
}  // namespace highwater::course
