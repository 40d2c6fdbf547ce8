#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <string_view>
#include <variant>
#include <vector>

#include "visualizer/course/links.hpp"
#include "visualizer/screens/study.hpp"

namespace highwater::screens {

// As a chapter would link to them.
inline constexpr std::string_view glossary_link = "../README.md#glossary";
inline constexpr std::string_view primer_link = "../README.md#c-for-a-java-reader";
inline constexpr std::string_view closing_page_link = "../in-your-service.md";
inline constexpr std::string_view stack_page_link = "../your-stack.md";

/// The lessons by name, with the reader's progress and their pages, and the pages for look-up.
class ContentsView {
public:
    struct Leave {};
    /// A page of a lesson, or one of the links above.
    using Choice = std::variant<Leave, course::LessonPage, std::string_view>;

    /// `here` is the page that is being read.
    ContentsView(const Study& study, course::LessonPage here);

    [[nodiscard]] std::optional<Choice> draw(widgets::Ui& ui, Rect area);

private:
    /// A lesson, or one of its pages.
    struct Row {
        const course::Lesson* lesson = nullptr;
        std::optional<std::size_t> page;

        bool operator==(const Row&) const = default;
    };

    [[nodiscard]] std::vector<Row> rows() const;
    /// The page that the reader is on, or was on last, if they have begun the lesson.
    [[nodiscard]] std::optional<std::size_t> place_in(const course::Lesson& lesson) const;
    [[nodiscard]] course::LessonPage page_of(const Row& row) const;

    [[nodiscard]] static std::optional<Choice> draw_buttons(widgets::Ui& ui, Rect row);
    void draw_heading(const widgets::Ui& ui, Rect row) const;
    void answer_keys(widgets::Ui& ui, int steps);
    /// Returns whether it was clicked.
    [[nodiscard]] bool draw_row(widgets::Ui& ui, Rect place, const Row& row);
    void draw_lesson(const widgets::Ui& ui, Rect place, const course::Lesson& lesson) const;
    void draw_page(const widgets::Ui& ui, Rect place, const course::Lesson& lesson,
                   std::size_t index) const;
    void fold(const course::Lesson* lesson);

    const Study& study_;
    course::LessonPage here_;
    std::set<const course::Lesson*> unfolded_;
    Row marked_;  ///< The one that Enter opens.
    bool reveals_marked_ = true;
};

}  // namespace highwater::screens
