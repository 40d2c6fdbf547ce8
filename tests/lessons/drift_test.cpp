// Holds every chapter to the runs, the source and the pictures that it speaks of.
#include <gmock/gmock.h>

#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include "lessons/support/course_under_test.hpp"
#include "lessons/support/figures.hpp"
#include "lessons/support/quotation.hpp"
#include "visualizer/base/storage.hpp"
#include "visualizer/base/strings.hpp"
#include "visualizer/course/markdown.hpp"
#include "visualizer/course/moment.hpp"

namespace highwater::course {
namespace {

namespace fs = std::filesystem;
using Kind = Block::Kind;

/// What the viewer shows of a page, but for its code and its folds.
std::string prose_of(const Page& page) {
    std::string prose;
    for (const Block& block : page.blocks) {
        prose += block.kind == Kind::picture || block.is_fold() ? "" : plain(block.text) + " ";
    }
    if (page.prediction) {
        prose += plain(page.prediction->question) + " ";
        for (const Choice& choice : page.prediction->choices) {
            prose += plain(choice.explanation) + " ";
        }
    }
    return prose;
}

/// The blocks of a page, and those within its folds.
std::vector<std::reference_wrapper<const Block>> all_blocks_of(const Page& page) {
    std::vector<std::reference_wrapper<const Block>> all;
    for (const Block& block : page.blocks) {
        all.emplace_back(block);
        all.insert(all.end(), block.folded.begin(), block.folded.end());
    }
    return all;
}

class EveryLesson : public testing::TestWithParam<std::string> {
protected:
    const trace::Trace& run(const std::string& name) {
        if (!runs_.contains(name)) {
            runs_[name] = record_run(lesson, name);
        }
        return runs_[name];
    }

    std::string value_of(const Figure& figure) {
        const trace::Trace& trace = run(figure.run);
        return measure(figure.quantity, trace, locate(figure.moment, trace));
    }

    [[nodiscard]] std::vector<std::pair<const Page&, const Block&>> blocks(Kind kind) const {
        std::vector<std::pair<const Page&, const Block&>> found;
        for (const Page& page : pages) {
            for (const Block& block : all_blocks_of(page)) {
                if (block.kind == kind) {
                    found.emplace_back(page, block);
                }
            }
        }
        return found;
    }

    [[nodiscard]] fs::path source_of(const Block& code) const {
        const fs::path local = lesson.folder / code.file;
        return fs::exists(local) ? local : built_installation().root / code.file;
    }

    const Lesson& lesson = *find_lesson(all_lessons(), GetParam());
    const std::vector<Page>& pages = lesson.chapter.pages;

private:
    std::map<std::string, trace::Trace> runs_;
};

TEST_P(EveryLesson, EachPagePlaysForwardsThroughItsRun) {
    for (const Page& page : pages) {
        const trace::Trace& trace = run(page.stage.run);
        const std::size_t from = locate(page.stage.from, trace);
        const std::size_t to = locate(page.stage.to, trace);
        EXPECT_LE(from + (page.prediction ? 1 : 0), to) << page.title;
        if (!page.stage.beside.empty()) {
            EXPECT_NE(run(page.stage.beside).events, trace.events) << page.title;
        }
    }
}

TEST_P(EveryLesson, OnlyTheRightChoiceOfAPredictionComesTrue) {
    EXPECT_GE(blocks(Kind::prediction).size(), 2U);
    for (const auto& [page, block] : blocks(Kind::prediction)) {
        const Prediction& prediction = page.prediction.value();
        const std::string value = value_of(prediction.answer);
        for (std::size_t index = 0; index < prediction.choices.size(); ++index) {
            const std::string& label = prediction.choices[index].label;
            EXPECT_EQ(states(label, value), index == prediction.right)
                << page.title << ": the run gives " << value << ", and a choice is " << label;
        }
    }
}

TEST_P(EveryLesson, FiguresAreThoseOfTheRun) {
    for (const Page& page : pages) {
        for (const Figure& figure : page.figures) {
            const std::string value = value_of(figure);
            EXPECT_TRUE(states(figure.quoted, value))
                << page.title << ": " << figure.quantity << " at " << figure.moment << " is "
                << value << ", and the chapter says " << figure.quoted;
        }
    }
}

TEST_P(EveryLesson, CodeIsQuotedFromAFile) {
    for (const auto& [page, code] : blocks(Kind::code)) {
        if (code.file.empty()) {
            EXPECT_THAT(code.language, testing::AnyOf("sh", "text"))
                << page.title << ": name the file that this is quoted from\n"
                << code.code;
        } else {
            EXPECT_TRUE(is_quoted_from(read_file(source_of(code)), code.code))
                << page.title << ": " << code.file << " does not read\n"
                << code.code;
        }
    }
}

TEST_P(EveryLesson, NoAnswerComesBeforeItsExercise) {
    ASSERT_EQ(blocks(Kind::exercise).size(), 1U);
    const Page* exercise = &blocks(Kind::exercise).front().first;
    for (const Page& page : pages) {
        EXPECT_TRUE(!page.shows_solution || &page > exercise) << page.title;
    }
    for (const auto& [page, code] : blocks(Kind::code)) {
        for (const Lesson& other : all_lessons()) {
            const bool is_solution = source_of(code) == other.exercise.solution ||
                                     (other.twin && source_of(code) == other.twin->solution);
            if (other.number >= lesson.number && is_solution) {
                EXPECT_TRUE(other.number == lesson.number && page.shows_solution)
                    << page.title << " gives away lesson " << other.number;
            }
        }
    }
}

TEST_P(EveryLesson, PicturesShowTheRunAsItIsNow) {
    EXPECT_FALSE(blocks(Kind::picture).empty());
    for (const auto& [page, picture] : blocks(Kind::picture)) {
        const std::string png = read_file(lesson.folder / picture.file);
        EXPECT_TRUE(after(png, picture_comment(lesson, page.stage)))
            << picture.file << " is out of date: run lessons/render-pictures";
        EXPECT_LT(png.size(), 100'000U) << picture.file;
        EXPECT_FALSE(picture.text.empty()) << picture.file << " needs a description";
    }
}

TEST_P(EveryLesson, UsesEveryFileInItsFolder) {
    std::set<fs::path> used{"README.md", "exercise", "incident"};
    for (const Page& page : pages) {
        for (const std::string& name : {page.stage.run, page.stage.beside}) {
            used.insert({name, name + ".cpp"});
        }
        for (const Block& block : all_blocks_of(page)) {
            used.insert(block.file);
        }
        for (const Figure& figure : page.figures) {
            used.insert({figure.run, figure.run + ".cpp"});
        }
    }
    for (const fs::path& file : fs::directory_iterator(lesson.folder)) {
        const bool is_hidden = file.filename().string().starts_with('.');
        EXPECT_TRUE(used.contains(file.filename()) || is_hidden) << file;
    }
}

TEST_P(EveryLesson, HasTheSizeOfALesson) {
    std::size_t words = 0;
    for (const Page& page : pages) {
        const std::string prose = prose_of(page);
        words += static_cast<std::size_t>(std::ranges::count_if(
            split(prose, ' '), [](std::string_view word) { return !word.empty(); }));
    }
    // The aim is 900 to 1,900, and a reader sees only some of the explanations counted here.
    EXPECT_THAT(words, testing::AllOf(testing::Ge(900U), testing::Le(2100U)));
    EXPECT_EQ(lesson.exercise.hints.size(), 3U);
}

TEST_P(EveryLesson, EndsWithQuestionsThatHaveFoldedAnswers) {
    const std::vector<Block>& last = pages.back().blocks;
    EXPECT_GE(std::ranges::count(last, Kind::folded_answer, &Block::kind), 2);
}

std::vector<std::string> lesson_names() {
    std::vector<std::string> names;
    for (const Lesson& lesson : all_lessons()) {
        names.push_back(lesson.name);
    }
    return names;
}

INSTANTIATE_TEST_SUITE_P(Course, EveryLesson, testing::ValuesIn(lesson_names()));

TEST(Course, TheContentsListEveryLessonByItsTitle) {
    const std::string contents = read_file(built_installation().root / "lessons/README.md");
    for (const Lesson& lesson : all_lessons()) {
        EXPECT_THAT(contents, testing::HasSubstr("[" + lesson.chapter.title + "](" + lesson.name +
                                                 "/README.md)"));
    }
}

TEST(Course, TheClosingPageQuotesItsJava) {
    const fs::path lessons = built_installation().root / "lessons";
    const auto nodes = markdown::parse(read_file(lessons / "in-your-service.md"));
    std::size_t quotations = 0;
    for (const markdown::Node& node : nodes) {
        if (node.block.language == "java") {
            ++quotations;
            EXPECT_TRUE(is_quoted_from(read_file(lessons / node.block.file), node.block.code));
        }
    }
    EXPECT_GT(quotations, 0U);
}

TEST(Course, TheGlossaryUsesThePortsNames) {
    const fs::path& root = built_installation().root;
    std::string headers;
    for (const fs::path& file : fs::recursive_directory_iterator(root / "core")) {
        headers += file.extension() == ".hpp" ? read_file(file) : "";
    }
    const auto nodes = markdown::parse(read_file(root / "lessons/README.md"));
    const auto glossary = std::ranges::find_if(nodes, [](const markdown::Node& node) {
        return !node.block.rows.empty() && plain(node.block.rows[0][1]) == "In the port";
    });
    ASSERT_NE(glossary, nodes.end());
    for (const auto& row : glossary->block.rows) {
        for (const Span& name : row[1]) {
            EXPECT_TRUE(!name.code || after(headers, name.text)) << name.text;
        }
    }
}

TEST(Drift, ProseStatesAValueOnlyAsAWholeWord) {
    EXPECT_TRUE(states("The 1,096th", "1096"));
    EXPECT_TRUE(states("Twice", "2"));
    EXPECT_TRUE(states("No, not yet", "false"));
    EXPECT_TRUE(states("audit, then-head", "audit then-head"));
    EXPECT_FALSE(states("1,096", "96"));
    EXPECT_FALSE(states("-1", "1"));
    EXPECT_FALSE(states("m12", "m1"));
    EXPECT_FALSE(states("anything", ""));
}

TEST(Drift, AQuotationMayLeaveLinesOutOnlyWhereItSaysSo) {
    const std::string file = "a;\n    b;\n    c;\nd;\n";
    EXPECT_TRUE(is_quoted_from(file, "b;\nc;\n"));
    EXPECT_TRUE(is_quoted_from(file, "a;\n// ...\nd;\n"));
    EXPECT_FALSE(is_quoted_from(file, "a;\nc;\n"));
    EXPECT_FALSE(is_quoted_from(file, "d;\n// ...\na;\n"));
    EXPECT_FALSE(is_quoted_from(file, "b\n"));
}

}  // namespace
}  // namespace highwater::course
