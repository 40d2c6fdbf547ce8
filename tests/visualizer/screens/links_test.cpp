#include "visualizer/course/links.hpp"

#include <gmock/gmock.h>

#include <cstdlib>
#include <filesystem>
#include <thread>

#include "lessons/support/course_under_test.hpp"
#include "visualizer/base/strings.hpp"
#include "visualizer/base/user_error.hpp"
#include "visualizer/course/markdown.hpp"
#include "visualizer/support/reading.hpp"

namespace highwater::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

course::Classroom classroom_in(const fs::path& folder) {
    return {course::built_installation(), course::all_lessons(), course::Workspace(folder)};
}

std::vector<std::string> links_in(const fs::path& file) {
    std::vector<std::string> links;
    for (course::markdown::Node& node : course::markdown::parse(read_file(file))) {
        node.block.rows.push_back({node.block.text});
        for (const auto& row : node.block.rows) {
            for (const text::Text& cell : row) {
                std::ranges::transform(cell, std::back_inserter(links), &text::Span::link);
            }
        }
    }
    std::erase(links, "");
    return links;
}

class Links : public testing::Test {
protected:
    [[nodiscard]] course::Destination from_lesson_1(std::string_view link) const {
        return course::destination_of(link, room_.lesson("1").folder / "README.md", room_);
    }

    desktop::TemporaryFolder folder_;
    course::Classroom room_ = classroom_in(folder_.path());
};

TEST_F(Links, AllOfTheCourseAndTheManualLeadToWhatTheyName) {
    std::size_t count = 0;
    for (const char* folder : {"lessons", "docs"}) {
        for (const auto& entry :
             fs::recursive_directory_iterator(room_.installation.root / folder)) {
            for (const std::string& link :
                 entry.path().extension() == ".md" ? links_in(entry) : std::vector<std::string>{}) {
                const course::Destination destination = course::destination_of(link, entry, room_);
                const auto* reference = std::get_if<course::Reference>(&destination);
                if (const auto anchor = after(link, "#"); anchor && reference != nullptr) {
                    EXPECT_EQ(course::anchor_of(
                                  text::plain(reference->blocks.at(reference->first_block).text)),
                              *anchor)
                        << entry;
                }
                ++count;
            }
        }
    }
    EXPECT_GT(count, 30U);
}

TEST_F(Links, EveryPageOfEveryLessonHasAnAnchor) {
    for_each_page([&](const course::Lesson& lesson, std::size_t index) {
        const auto page = std::get<course::LessonPage>(
            from_lesson_1("../" + lesson.name + "/README.md#" +
                          course::anchor_of(lesson.chapter.pages[index].title)));
        EXPECT_EQ(page.lesson->number, lesson.number);
        EXPECT_EQ(page.page, index);
    });
    EXPECT_EQ(course::anchor_of("C++ for a Java reader"), "c-for-a-java-reader");
}

TEST_F(Links, SourceIsCodeAndAFolderIsAList) {
    const auto source =
        std::get<course::Reference>(from_lesson_1("../../core/highwater/channel/channel.hpp"));
    EXPECT_EQ(source.name, "core/highwater/channel/channel.hpp");
    EXPECT_EQ(source.blocks.at(0).language, "cpp");
    const auto folder = std::get<course::Reference>(from_lesson_1("exercise"));
    EXPECT_EQ(folder.blocks.at(0).text.at(0).link, folder.blocks.at(0).text.at(0).text);
}

TEST_F(Links, WhatCannotOpenIsToldWhy) {
    for (const auto& refusal : std::initializer_list<std::pair<std::string, std::string>>{
             {"mailto:someone", "Only http and https"},
             {"file:notes.txt", "Only http and https"},
             {"h.ttp://localhost/", "Only http and https"},
             {"../../../notes.md", "leads out of the course"},
             {"notes.md", "notes.md is not part of"},
             {"two-writes.png", "is not text"}}) {
        EXPECT_THAT([&] { static_cast<void>(from_lesson_1(refusal.first)); },
                    testing::ThrowsMessage<UserError>(HasSubstr(refusal.second)));
    }
}

TEST(LinksInTheWindow, OpenAtTheirAnchorLeadOnAndLeadBack) {
    Sitting sitting({1280, 720});
    open_exercise(sitting, "1");
    scroll_to(sitting, "Copy path");
    for (int presses = 0; presses < 10; ++presses) {
        sitting.press("j");
    }
    const std::string page = sitting.text();
    const std::string_view rest = std::string_view(page).substr(page.rfind("C++ for"));
    sitting.click(rest.starts_with("C++ for a Java reader") ? "C++ for a Java reader" : "C++");
    EXPECT_THAT(sitting.text(), HasSubstr("lessons/README.md"));
    EXPECT_THAT(sitting.text(), HasSubstr("C++ for a Java reader"));
    EXPECT_THAT(sitting.text(), Not(HasSubstr("Each lesson takes")));
    EXPECT_THAT(sitting.flaws(), IsEmpty());

    sitting.press("Home");
    sitting.click("Water marks");
    EXPECT_THAT(sitting.text(), HasSubstr("LESSON 3 OF"));
    EXPECT_THAT(sitting.flaws(), IsEmpty());
    sitting.click("‹ Back to README.md");
    EXPECT_THAT(sitting.text(), HasSubstr("Each lesson takes"));
    sitting.press("b");
    EXPECT_THAT(sitting.text(), HasSubstr("Deliver the reply"));
    EXPECT_THAT(sitting.text(), Not(HasSubstr("Back to")));
}

/// A window whose first page is one link, and a PATH that holds nothing but a mock of xdg-open.
class OneLink : public testing::Test {
protected:
    OneLink() { ::setenv("PATH", folder_.path().c_str(), 1); }
    ~OneLink() override { ::setenv("PATH", usual_path_.c_str(), 1); }

    void mock_xdg_open(const std::string& script) const {
        write_atomically(folder_.path() / "xdg-open", "#!/bin/sh\n" + script + "\n");
        fs::permissions(folder_.path() / "xdg-open", fs::perms::owner_all);
    }

    void click_link_to(const std::string& link) {
        course::Classroom room = classroom_in(folder_.path());
        room.lessons = {course::lesson_numbered(1)};
        room.lessons.front().chapter.pages.front().blocks = {
            {.text = {{.text = "there", .link = link}}}};
        app_.emplace(std::move(room), "");
        wait_for("there");
        const layout::Point place =
            std::ranges::find(texts_, "there", &widgets::DrawnText::text)->rect.centre();
        for (const bool down : {false, true, false}) {
            draw({.mouse = {place, down}});
        }
    }

    std::string draw(widgets::FrameInput input = {}) {
        texts_.clear();
        input.pixels = {1600, 900};
        input.still = true;
        input.log = &texts_;
        gui_.set_scale(1);
        gui_.frame(input, {}, [this](widgets::Ui& ui) { app_->draw(ui); });
        std::string all;
        for (const widgets::DrawnText& drawn : texts_) {
            all += drawn.text + ' ';
        }
        return all;
    }

    void wait_until(const std::function<bool()>& condition) {
        for (int tries = 0; tries < 3000 && !condition(); ++tries) {
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
        }
        ASSERT_TRUE(condition()) << draw();
    }

    void wait_for(std::string_view words) {
        wait_until([&] { return draw().find(words) != std::string::npos; });
    }

    static constexpr const char* address = "https://localhost/a b?c=1&d='$HOME'#e";
    desktop::TemporaryFolder folder_;

private:
    std::string usual_path_ = std::getenv("PATH");
    widgets::Gui gui_;
    std::optional<screens::App> app_;
    std::vector<widgets::DrawnText> texts_;
};

TEST_F(OneLink, ToTheWebGoesToXdgOpenAsOneArgument) {
    const fs::path heard = folder_.path() / "heard";
    mock_xdg_open(R"(printf '%s|' "$@" > ")" + heard.string() + '"');
    click_link_to(address);
    wait_until([&] { return holds(heard, std::string(address) + "|"); });
    EXPECT_THAT(draw(), HasSubstr("Asked your browser"));
}

TEST_F(OneLink, WithoutXdgOpenIsCopied) {
    click_link_to(address);
    EXPECT_THAT(draw(), HasSubstr("xdg-open is not installed"));
    EXPECT_EQ(clipboard(), address);
}

TEST_F(OneLink, ThatXdgOpenCannotOpenIsCopied) {
    mock_xdg_open("exit 3");
    click_link_to(address);
    wait_for("xdg-open could not open");
    EXPECT_EQ(clipboard(), address);
}

TEST_F(OneLink, ToAnUnsolvedExercisesAnswerIsFolded) {
    click_link_to("exercise/solution.cpp");
    EXPECT_THAT(draw(), HasSubstr("Folded: you write this in lesson 1."));
    EXPECT_THAT(draw(), Not(HasSubstr("add_listener (")));
    draw({.key = "X"});
    EXPECT_THAT(draw(), HasSubstr("add_listener ("));
}

}  // namespace
}  // namespace highwater::test
