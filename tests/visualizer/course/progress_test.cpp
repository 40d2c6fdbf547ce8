#include <gmock/gmock.h>

#include <regex>

#include "lessons/support/course_under_test.hpp"
#include "visualizer/base/storage.hpp"
#include "visualizer/base/user_error.hpp"
#include "visualizer/course/predictions.hpp"
#include "visualizer/course/progress_file.hpp"

namespace highwater::course {
namespace {

/// It is of a reader who went through every lesson, and gave each open prediction its second
/// choice.
Progress read_through(const std::string& version) {
    const auto fixtures = built_installation().root / "tests/fixtures";
    return std::get<Progress>(
        progress_file::parse(read_file(fixtures / version / "read-through/progress.json")));
}

void expect_read_through(const Chapter& chapter, const LessonProgress& progress) {
    EXPECT_EQ(std::ranges::count(chapter.pages, progress.page, &Page::id), 1) << progress.page;
    EXPECT_EQ(std::ranges::count_if(
                  chapter.pages, [&](const Page& page) { return answer_to(page, progress) == 1U; }),
              std::ssize(progress.answers));
}

TEST(SavedProgress, EveryVersionFindsEachPageAndEachAnswer) {
    for (const char* version : {"version-1", "version-2"}) {
        const Progress progress = read_through(version);
        EXPECT_EQ(progress.lessons.size(), 16U);
        std::size_t answers = 0;
        for (const auto& [name, saved] : progress.lessons) {
            SCOPED_TRACE(name);
            expect_read_through(find_lesson(all_lessons(), name)->chapter, saved);
            answers += saved.answers.size();
        }
        EXPECT_EQ(answers, 51U);
    }
}

TEST(SavedProgress, Version1IsSavedAsVersion2WouldHaveBeen) {
    EXPECT_EQ(progress_file::print(read_through("version-1")),
              read_file(built_installation().root /
                        "tests/fixtures/version-2/read-through/progress.json"));
}

TEST(SavedProgress, ARaceThatWasBrokenByHandStaysSo) {
    const auto parsed = progress_file::parse(R"({"format": "highwater-progress", "version": 1,
        "lessons": {"16-lost-wakeup": {"answers": {"Make it hang": "lost-wakeup"}}}})");
    const Lesson& lesson = *find_lesson(all_lessons(), "16");
    const auto page = std::ranges::find(lesson.chapter.pages, "lost-wakeup", &Page::race);
    EXPECT_EQ(std::get<Progress>(parsed).of(lesson).answers.at(page->id), page->race);
}

// It would fail for a page or a choice that had no id of its own.
TEST(SavedProgress, RewordingEveryTitleAndLabelChangesNoId) {
    const auto ids_in = [](const Chapter& chapter) {
        std::vector<std::string> ids;
        for (const Page& page : chapter.pages) {
            const Prediction prediction = page.prediction.value_or(Prediction{});
            ids.insert(ids.end(), {page.id, prediction.id});
            std::ranges::transform(prediction.choices, std::back_inserter(ids), &Choice::id);
        }
        return ids;
    };
    for (const Lesson& lesson : all_lessons()) {
        const Chapter reworded =
            parse_chapter(std::regex_replace(read_file(lesson.folder / "README.md"),
                                             std::regex("\n## |<summary>"), "$&Now "),
                          lesson.name);
        ASSERT_EQ(reworded.pages[0].title, "Now " + lesson.chapter.pages[0].title);
        EXPECT_EQ(ids_in(reworded), ids_in(lesson.chapter));
    }
}

TEST(Ids, OneThatIsTakenOrMisspeltIsNamed) {
    const auto error_of = [](const std::string& pages) -> std::string {
        try {
            std::ignore =
                parse_chapter("# T\n\nS\n\n## One\n<!-- stage: a at start -->\n" + pages, "f");
            return "";
        } catch (const UserError& error) {
            return error.what();
        }
    };
    EXPECT_EQ(error_of("\n## Two\n<!-- page: two -->\n"), "");
    EXPECT_EQ(error_of("\n## Two\n<!-- page: one -->\n"),
              R"(f, page "Two": the id "one" is taken)");
    EXPECT_THAT(error_of("<!-- page: My Page -->\n"), testing::HasSubstr(R"("My Page" is no id)"));
    EXPECT_THAT(error_of("<!-- predict: pending -->\n**Predict:** How?\n\n"
                         "<details><summary>1</summary>\n\nRight.\n\n</details>\n"
                         "<details><summary>-1</summary>\n\nNo.\n\n</details>\n"),
                testing::EndsWith(R"(the id "1" is taken)"));
}

}  // namespace
}  // namespace highwater::course
