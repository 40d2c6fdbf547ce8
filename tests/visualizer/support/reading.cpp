#include "visualizer/support/reading.hpp"

#include <gtest/gtest.h>
#include <imgui.h>

#include <algorithm>
#include <stdexcept>

#include "lessons/support/course_under_test.hpp"

namespace highwater::test {

void for_each_page(const std::function<void(const course::Lesson&, std::size_t)>& visit) {
    for (const course::Lesson& lesson : course::all_lessons()) {
        for (std::size_t index = 0; index < lesson.chapter.pages.size(); ++index) {
            SCOPED_TRACE(lesson.name + ", page " + std::to_string(index + 1));
            visit(lesson, index);
        }
    }
}

bool has_block(const course::Page& page, text::Block::Kind kind) {
    return std::ranges::count(page.blocks, kind, &text::Block::kind) > 0;
}

void open_exercise(Sitting& sitting, std::string_view lesson) {
    const auto& pages = course::find_lesson(course::all_lessons(), lesson)->chapter.pages;
    const auto page = std::ranges::find_if(
        pages, [](const auto& one) { return has_block(one, text::Block::Kind::exercise); });
    sitting.app().tabs().open<screens::LessonScreen>().open(lesson, page - pages.begin() + 1);
    sitting.settle();
}

void scroll_to(Sitting& sitting, std::string_view label) {
    for (int presses = 0; presses < 100; ++presses) {
        try {
            static_cast<void>(sitting.place_of(label));
            return;
        } catch (const std::runtime_error&) {
            sitting.press("j");
        }
    }
    throw std::runtime_error(std::string(label) + " never came into sight: " + sitting.text());
}

std::string clipboard() {
    const char* text = ImGui::GetClipboardText();
    return text != nullptr ? text : "";
}

}  // namespace highwater::test
