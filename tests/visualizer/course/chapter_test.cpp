#include "visualizer/course/chapter.hpp"

#include <gmock/gmock.h>

#include <string>

#include "visualizer/base/user_error.hpp"

namespace highwater::course {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;
using Kind = Block::Kind;

constexpr const char* opening =
    "# Title\n\nThe summary.\n\n## First\n<!-- stage: a.scenario from start to step 2 -->\n";

constexpr const char* question =
    "<!-- predict: sent -->\n**Predict:** How many?\n\n"
    "<details><summary>0</summary>\n\nNo: it was `flushed`.\n\n</details>\n"
    "<details><summary>1,100</summary>\n\nRight. All of them.\n\n</details>\n";

Chapter parse(const std::string& rest) { return parse_chapter(opening + rest, "README.md"); }

Page first_page(const std::string& rest) { return parse(rest).pages.front(); }

void expect_refusal(const std::string& rest, const std::string& cause) {
    EXPECT_THAT([&] { parse(rest); }, ThrowsMessage<UserError>(HasSubstr(cause))) << rest;
}

TEST(Chapter, HeadingsMakePagesWhichKeepTheStageWhereItWas) {
    const Chapter chapter = parse("One.\n\n## Second\n\nTwo.\n");
    EXPECT_EQ(chapter.title, "Title");
    EXPECT_EQ(chapter.summary, "The summary.");
    ASSERT_EQ(chapter.pages.size(), 2U);
    EXPECT_EQ(chapter.pages[0].stage, (Stage{"a.scenario", "start", "step 2"}));
    EXPECT_EQ(chapter.pages[1].stage, (Stage{"a.scenario", "step 2", "step 2"}));
}

TEST(Chapter, AStageMayHoldASecondRun) {
    EXPECT_EQ(
        parse("## Second\n<!-- stage: broken beside fixed from start to end -->\n").pages[1].stage,
        (Stage{"broken", "start", "end", "fixed"}));
}

TEST(Chapter, APageKeepsThePartsOfTheOneBeforeUntilItNamesItsOwn) {
    using enum text::Part;
    const Chapter chapter = parse(
        "## Second\n<!-- parts: buffer  send-buffer -->\n<!-- stage: b at end -->\n"
        "## Third\n<!-- stage: c at end -->\n## Fourth\n<!-- parts: gauge -->\n");
    EXPECT_TRUE(chapter.pages.at(0).stage.parts.empty());
    EXPECT_THAT(chapter.pages.at(1).stage.parts, ElementsAre(buffer, send_buffer));
    EXPECT_THAT(chapter.pages.at(2).stage.parts, ElementsAre(buffer, send_buffer));
    EXPECT_THAT(chapter.pages.at(3).stage.parts, ElementsAre(gauge));
    expect_refusal("<!-- parts: bufer -->\n",
                   R"(no part called "bufer"; its parts are program, channels, )");
}

TEST(Chapter, APointHasFiguresAndLastsAsLongAsItsStage) {
    const Chapter chapter = parse(
        "<!-- point: So: {1,292 = pending} wait,\n  {0 = count socket_sent taken=0\nin b} go. -->\n"
        "## Second\n## Third\n<!-- stage: c at end -->\n"
        "## Fourth\n<!-- point: {52 = tasks at step 2} -->\n<!-- stage: d at end -->\n");
    const auto figure = [](auto... fields) { return testing::FieldsAre(fields...); };
    EXPECT_EQ(chapter.pages.at(0).point, "So: 1,292 wait, 0 go.");
    EXPECT_EQ(chapter.pages.at(1).point, chapter.pages.at(0).point);
    EXPECT_EQ(chapter.pages.at(2).point, "");
    EXPECT_THAT(chapter.pages.at(0).figures,
                ElementsAre(figure("1,292", "pending", "a.scenario", "step 2"),
                            figure("0", "count socket_sent taken=0", "b", "end")));
    EXPECT_THAT(chapter.pages.at(3).figures, ElementsAre(figure("52", "tasks", "d", "step 2")));
    expect_refusal("<!-- point: {3} wait. -->\n", R"("3" is no figure)");
    expect_refusal("<!-- point: {3 = tasks wait. -->\n", "is no figure");
    expect_refusal("<!-- point: One. -->\n<!-- point: Two. -->\n", "a page's one point");
}

TEST(Chapter, AMarkTakesTheStyledWordsBeforeItOrElseTheLastWord) {
    using enum text::Part;
    EXPECT_THAT(
        first_page("<!-- parts: buffer gauge -->\n"
                   "The **big `list`**<!--@ buffer --> has 3<!--= entries --><!--@ gauge -->.\n")
            .blocks.at(0)
            .text,
        ElementsAre(Span{"The "}, Span{.text = "big ", .strong = true, .part = buffer},
                    Span{.text = "list", .strong = true, .code = true, .part = buffer},
                    Span{" has "}, Span{.text = "3", .part = gauge}, Span{"."}));
    expect_refusal("The pool<!--@ pool -->.\n", "not among the page's parts");
    expect_refusal("The pool<!--@ pond -->.\n", "no part called");
    expect_refusal("The pool <!--@ pool -->.\n", "right after the word");
}

TEST(Chapter, ProseKeepsItsStylesAndLosesItsLineBreaks) {
    EXPECT_THAT(first_page("Call `flush`\n**now**, [or](x.md) *not*.\n").blocks.at(0).text,
                ElementsAre(Span{"Call "}, Span{.text = "flush", .code = true}, Span{" "},
                            Span{.text = "now", .strong = true}, Span{", "},
                            Span{.text = "or", .link = "x.md"}, Span{" "},
                            Span{.text = "not", .emphasis = true}, Span{"."}));
}

TEST(Chapter, EntitiesShowAsTheirCharactersButInCode) {
    EXPECT_EQ(plain(first_page("&lt;&amp;&gt;&quot; &rarr;&#65;&#x4E2D; &amp;lt; &nosuch; `&lt;`\n")
                        .blocks.at(0)
                        .text),
              "<&>\" →A中 &lt; &nosuch; &lt;");
    EXPECT_EQ(first_page("[a](https://localhost/?b&amp;c)\n").blocks.at(0).text.at(0).link,
              "https://localhost/?b&c");
    std::string asking = question;
    asking.replace(asking.find("1,100"), 5, "&gt; 1 & more;");
    EXPECT_EQ(first_page(asking).prediction->choices.at(1).label, "> 1 & more;");
}

TEST(Chapter, TheCommandThatStandsInForAnExercisesControlsIsLeftOut) {
    EXPECT_EQ(first_page("<!-- exercise -->\n\n```sh\n./run check 1\n```\n").blocks.size(), 1U);
}

TEST(Chapter, ReadsEveryKindOfBlock) {
    const std::vector<Block> blocks =
        first_page(
            "- tight\n\n2. loose\n\n3. too\n\n> aside\n\n```cpp core/a.cpp\nx < y;\n```\n\n"
            "| A | B |\n|---|---|\n| 1 | 2 |\n\n![What it shows](a.png)\n\n<!-- exercise -->\n")
            .blocks;
    ASSERT_EQ(blocks.size(), 8U);
    EXPECT_EQ(blocks[0].marker + plain(blocks[0].text), "•tight");
    EXPECT_EQ(blocks[2].marker + plain(blocks[2].text), "3.too");
    EXPECT_EQ(blocks[3].kind, Kind::aside);
    EXPECT_EQ(blocks[4].language + " " + blocks[4].file + " " + blocks[4].code,
              "cpp core/a.cpp x < y;\n");
    EXPECT_EQ(plain(blocks[5].rows.at(1).at(1)), "2");
    EXPECT_EQ(blocks[6].file + " " + plain(blocks[6].text), "a.png What it shows");
    EXPECT_EQ(blocks[7].kind, Kind::exercise);
}

TEST(Chapter, AFigureQuotesTheWordBeforeIt) {
    const Page page = first_page(
        "It is (1,096<!--= pending -->), then **0**<!--= count\nstep at step 1 in b.scenario "
        "-->.\n");
    EXPECT_EQ(plain(page.blocks.at(0).text), "It is (1,096), then 0.");
    ASSERT_EQ(page.figures.size(), 2U);
    const auto spelled = [](const Figure& figure) {
        return figure.quoted + "|" + figure.quantity + "|" + figure.run + "|" + figure.moment;
    };
    EXPECT_EQ(spelled(page.figures[0]), "1,096|pending|a.scenario|step 2");
    EXPECT_EQ(spelled(page.figures[1]), "0|count step|b.scenario|step 1");
}

TEST(Chapter, APredictionKnowsItsRightChoice) {
    const Page page = first_page(std::string(question) + "\nAfterwards.\n");
    const Prediction& prediction = page.prediction.value();
    EXPECT_EQ(plain(prediction.question), "How many?");
    EXPECT_EQ(prediction.right, 1U);
    EXPECT_EQ(prediction.answer.quoted, "1,100");
    EXPECT_EQ(plain(prediction.choices.at(0).explanation), "No: it was flushed.");
    ASSERT_EQ(page.blocks.size(), 2U);
    EXPECT_EQ(page.blocks[0].kind, Kind::prediction);
}

TEST(Chapter, WindowsLineEndsAndAByteOrderMarkChangeNothing) {
    std::string text = "\xEF\xBB\xBF";
    for (const char letter : std::string(opening) + question) {
        text += letter == '\n' ? "\r\n" : std::string(1, letter);
    }
    const Chapter chapter = parse_chapter(text, "README.md");
    EXPECT_EQ(chapter.title, "Title");
    EXPECT_EQ(chapter.pages.at(0).stage.to, "step 2");
    EXPECT_EQ(chapter.pages.at(0).prediction.value().answer.quoted, "1,100");
}

TEST(Chapter, MistakesNameTheirPage) {
    expect_refusal("<!-- stag: a at end -->\n", R"(README.md, page "First": "stag")");
    expect_refusal("<!-- stage: a.scenario -->\n", "a stage reads");
    expect_refusal("<!-- race: egg-and-spoon -->\n", "the explorer has no program called");
    expect_refusal("## First\n", "two pages are called");
    expect_refusal("A 3<!-- pending -->.\n", "lacks the =");
    expect_refusal("<div>\n", "neither a directive nor");
    expect_refusal("<!-- predict: sent -->\n**Predict:** Well?\n", "two or more choices");
    expect_refusal(std::string(question) + "<details><summary>7</summary>\n\nRight. Too.\n",
                   "one says");
    EXPECT_THROW(std::ignore = parse_chapter("", "README.md"), UserError);
}

TEST(Hints, EachHeadingStartsOne) {
    const auto hints = parse_hints("# Hints\n\nLead-in.\n\n## 1\n\nA.\n\nB.\n\n## 2\n\nC.\n", "h");
    ASSERT_EQ(hints.size(), 2U);
    EXPECT_EQ(hints[0].blocks.size(), 2U);
    EXPECT_EQ(plain(hints[1].blocks.at(0).text), "C.");
}

}  // namespace
}  // namespace highwater::course
