// Folded answers and asides, as a reader of the window meets them.
#include <gmock/gmock.h>

#include "lessons/support/course_under_test.hpp"
#include "visualizer/course/links.hpp"
#include "visualizer/support/reading.hpp"

namespace highwater::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

std::string paragraphs(int count) {
    std::string text;
    for (int index = 0; index < count; ++index) {
        text += "Some words.\n\n";
    }
    return text;
}

std::string answer_holding(const std::string& inside) {
    return "<details class=\"answer\"><summary>Tell me</summary>\n\n" + inside + "</details>\n\n";
}

class FoldOnAPage : public testing::Test {
protected:
    void open_page(const std::string& body) {
        course::Lesson lesson = *course::find_lesson(course::all_lessons(), "1");
        lesson.chapter = course::parse_chapter(
            "# T\n\nS.\n\n## One\n<!-- stage: " + lesson.chapter.pages[0].stage.run +
                " at end -->\n\n" + body,
            "README.md");
        sitting.restart_with({lesson});
    }

    Sitting sitting{{1280, 720}};
};

TEST_F(FoldOnAPage, OpensAndClosesWithAClick) {
    open_page(answer_holding("Because.\n\n") + "Afterwards.\n");
    EXPECT_THAT(sitting.text(), HasSubstr("Tell me Afterwards."));
    sitting.click("Tell me");
    EXPECT_THAT(sitting.text(), HasSubstr("Tell me Because. Afterwards."));
    EXPECT_THAT(sitting.flaws(), IsEmpty());
    sitting.click("Tell me");
    EXPECT_THAT(sitting.text(), Not(HasSubstr("Because.")));
}

TEST_F(FoldOnAPage, OpensAndClosesWithoutAMouse) {
    open_page(answer_holding("Because.\n\n"));
    sitting.press(text::keys::next_pane.name);
    for (int presses = 0; presses < 200 && !sitting.focused_text().starts_with("Tell"); ++presses) {
        sitting.press(text::keys::next_control.name);
    }
    sitting.press(text::keys::press.name);
    EXPECT_THAT(sitting.text(), HasSubstr("Because."));
    sitting.press(text::keys::press.name);
    EXPECT_THAT(sitting.text(), Not(HasSubstr("Because.")));
}

TEST_F(FoldOnAPage, ComesIntoViewAsItOpens) {
    open_page(paragraphs(40) + answer_holding(paragraphs(5) + "Lastly.\n\n"));
    scroll_to(sitting, "Tell me");
    sitting.press("j");
    sitting.click("Tell me");
    EXPECT_THAT(sitting.text(), HasSubstr("Lastly."));
}

TEST_F(FoldOnAPage, ThatIsTallerThanThePaneShowsItsBeginning) {
    open_page(paragraphs(5) + answer_holding("Firstly.\n\n" + paragraphs(40)));
    sitting.click("Tell me");
    EXPECT_THAT(sitting.text(), HasSubstr("Tell me Firstly."));
}

TEST(FoldInADocument, IsKeptWhileOtherHtmlIsLeftOut) {
    const desktop::TemporaryFolder folder;
    course::Classroom room{course::built_installation(), {}, course::Workspace(folder.path())};
    room.installation.root = folder.path();
    write_atomically(folder.path() / "a.md", "<!-- Hidden -->\n\n" + answer_holding("Yes.\n\n"));
    const auto document =
        std::get<course::Reference>(course::destination_of("a.md", folder.path(), room));
    ASSERT_EQ(document.blocks.size(), 1U);
    EXPECT_EQ(plain(document.blocks[0].folded.at(0).text), "Yes.");
}

}  // namespace
}  // namespace highwater::test
