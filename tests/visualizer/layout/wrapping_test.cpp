#include <gmock/gmock.h>

#include <string>

#include "visualizer/layout/code.hpp"
#include "visualizer/layout/lines.hpp"
#include "visualizer/support/sitting.hpp"
#include "visualizer/text/columns.hpp"
#include "visualizer/widgets/flow.hpp"

namespace highwater::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

constexpr std::string_view chinese = "写入不是发送，刷新之后（也许）才会到达。缓冲区已满！";

std::vector<std::string_view> lines_of(std::string_view text, float columns) {
    return layout::break_lines(text, columns, [](std::string_view part) {
        return static_cast<float>(text::display_width(part));
    });
}

std::vector<std::string> rows_of(std::string_view code, std::string_view language,
                                 std::size_t columns) {
    std::vector<std::string> rows;
    for (const layout::CodeRow& row : layout::lay_out_code(code, language, columns)) {
        EXPECT_LE(row.columns(), columns);
        std::string text;
        for (const layout::Token& token : row.tokens) {
            text += token.text;
        }
        rows.emplace_back(layout::without_trailing_spaces(text));
    }
    return rows;
}

TEST(Wrapping, ChineseFillsItsLinesAndNoneStartsWithClosingPunctuation) {
    for (int columns = 6; columns < 40; ++columns) {
        std::string rejoined;
        for (const std::string_view line : lines_of(chinese, static_cast<float>(columns))) {
            EXPECT_LE(text::display_width(line), columns);
            EXPECT_THAT(std::string(line.substr(0, 3)),
                        testing::Not(testing::AnyOf("，", "）", "。", "！")));
            rejoined += line;
        }
        EXPECT_EQ(rejoined, chinese);
    }
    EXPECT_THAT(lines_of("see 写入不是发送", 10), ElementsAre("see 写入不", "是发送"));
}

TEST(Wrapping, OnlyAWordWiderThanALineIsCutAndAPathAtItsSlashes) {
    EXPECT_THAT(lines_of("edit a/b.cpp now", 8), ElementsAre("edit ", "a/b.cpp ", "now"));
    EXPECT_THAT(lines_of("/home/me/work/reply.cpp", 12),
                ElementsAre("/home/me/", "work/reply.", "cpp"));
    EXPECT_THAT(lines_of("abcdefgh", 3), ElementsAre("abc", "def", "gh"));
    EXPECT_THAT(lines_of("e\u0301e\u0301", 1), ElementsAre("e\u0301", "e\u0301"));
    EXPECT_THAT(lines_of("ab", 0), ElementsAre("a", "b"));
}

TEST(Wrapping, AFlowKeepsAnyTextWithinItsColumn) {
    widgets::Gui gui;
    gui.set_scale(1);
    const text::Text text{{.text = std::string(chinese)},
                          {.text = "/a/very/long/path/" + std::string(90, 'x'), .code = true},
                          {.text = ", Записать не значит отправить \xff\xfe", .strong = true}};
    for (int width = 100; width < 400; width += 37) {
        const layout::Rect column{0, 0, static_cast<float>(width), 900};
        std::vector<widgets::DrawnText> texts;
        gui.frame({.pixels = {900, 900}, .log = &texts}, {}, [&](widgets::Ui& ui) {
            widgets::Flow(ui, column).text(text, layout::Font::prose, ui.colours().text);
        });
        EXPECT_GT(texts.size(), 3U);
        EXPECT_THAT(flaws_in(texts, column), IsEmpty()) << width;
    }
}

TEST(Wrapping, CodeCountsColumnsAndNotBytes) {
    EXPECT_THAT(rows_of("// Записать и сбросить", "cpp", 22),
                ElementsAre("// Записать и сбросить"));
    EXPECT_THAT(rows_of("// 写入不是发送，刷新", "cpp", 15),
                ElementsAre("// 写入不是发", "   送，刷新"));
}

constexpr std::string_view failure_table =
    "                 yours               the solution's\n"
    "list             m1 -> m2 -> m3      m2 -> m3\n"
    "unflushed_entry  m1 (recycled)       null\n";

TEST(Wrapping, ATablesCellsStayInTheirColumns) {
    EXPECT_THAT(
        rows_of(failure_table, "", 40),
        ElementsAre("              yours         the", "                            solution's",
                    "list          m1 -> m2 ->   m2 -> m3", "              m3",
                    "unflushed_    m1            null", "entry         (recycled)"));
    for (std::size_t columns = 36; columns < 60; ++columns) {
        const std::vector<std::string> rows = rows_of(failure_table, "", columns);
        const auto last =
            std::ranges::find_if(rows, [](auto& row) { return row.starts_with("unflushed"); });
        EXPECT_EQ(last->find("m1"), rows.front().find("yours")) << columns;
        EXPECT_EQ(last->find("null"), rows.front().find("the")) << columns;
    }
}

TEST(Wrapping, ACompilersCaretStaysUnderItsLetter) {
    const std::string error =
        "   12 |         channel.write(first_part_of_the_reply).Zadd_listener(report);\n"
        "      |                                                ^~~~~~~~~~~~~\n";
    for (std::size_t columns = 20; columns < 80; ++columns) {
        const std::vector<std::string> rows = rows_of(error, "", columns);
        const auto caret =
            std::ranges::find_if(rows, [](auto& row) { return row.find('^') != row.npos; });
        ASSERT_NE(caret, rows.end());
        EXPECT_EQ((caret - 1)->find('Z'), caret->find('^')) << columns;
    }
}

}  // namespace
}  // namespace highwater::test
