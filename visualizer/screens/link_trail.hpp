#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "visualizer/course/links.hpp"
#include "visualizer/screens/reference_view.hpp"

namespace highwater::screens {

/// Follows links, and remembers the way back. Where a method returns a page, the screen turns to
/// it.
class LinkTrail {
public:
    LinkTrail(Host& host, const course::Classroom& classroom)
        : host_(host), classroom_(classroom) {}

    /// What is being read in place of a lesson; mostly null.
    [[nodiscard]] ReferenceView* reference() { return reference_ ? &*reference_ : nullptr; }

    [[nodiscard]] std::optional<course::LessonPage> follow(widgets::Ui& ui, std::string_view link,
                                                           course::LessonPage from);
    [[nodiscard]] bool leads_back() const { return !behind_.empty(); }
    /// Draws a button at the left of `row`. REQUIRES: leads_back().
    [[nodiscard]] std::optional<course::LessonPage> draw_way_back(widgets::Ui& ui, Rect& row);
    void forget();

    /// Call it on every frame.
    void poll(widgets::Ui& ui);

private:
    struct Place {
        course::LessonPage page;
        std::optional<ReferenceView> reference;
    };

    void browse(widgets::Ui& ui, const course::WebAddress& address);

    Host& host_;
    const course::Classroom& classroom_;

    std::optional<ReferenceView> reference_;
    std::vector<Place> behind_;
};

}  // namespace highwater::screens
