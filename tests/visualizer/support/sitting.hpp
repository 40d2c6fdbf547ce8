#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "visualizer/base/storage.hpp"
#include "visualizer/desktop/system/disk.hpp"
#include "visualizer/screens/app.hpp"
#include "visualizer/widgets/gui.hpp"

namespace highwater::test {

/// What is wrong with a screenful of text: overlaps, and anything cut short or out of `bounds`.
std::vector<std::string> flaws_in(const std::vector<widgets::DrawnText>& texts,
                                  layout::Rect bounds);

enum class Tab : std::uint8_t { lessons, sandbox, compare, live, races, diagnose, trace };

/// The whole app with a reader before it, and no window. It has a workspace and settings of its
/// own.
class Sitting {
public:
    explicit Sitting(layout::Point pixels = {1600, 900}, float display_scale = 1);

    [[nodiscard]] screens::App& app() { return *app_; }
    [[nodiscard]] playback::Player& player() { return app_->theatre().player(); }
    [[nodiscard]] std::string path(std::string_view name) const { return folder_.path() / name; }

    void switch_to(Tab tab);
    void resize(layout::Point pixels);
    /// Quits, and starts again with the same folders.
    void restart();
    /// The same, with another course.
    void restart_with(std::vector<course::Lesson> lessons);

    // Each of these lets all that it sets off come to rest.
    void settle();
    void press(std::string_view key);
    void type(const std::string& text);
    void drop(const std::string& file);
    void click(layout::Point point);
    void drag(layout::Point from, layout::Point to);
    void hover(layout::Point point);
    /// These two throw if no text on the screen is `label`.
    void click(std::string_view label) { click(place_of(label)); }
    void hover(std::string_view label) { hover(place_of(label)); }

    /// Both draw until it is so, and throw if that takes minutes.
    void wait_until(const std::function<bool()>& condition);
    void wait_for(std::string_view words);

    /// One frame, in which things move at their own pace. Returns whether another is wanted.
    bool frame(double seconds, std::string_view key = {});

    [[nodiscard]] layout::Point place_of(std::string_view label) const;
    /// The first such text in the pane that is furthest left. REQUIRES: there is one.
    [[nodiscard]] layout::Point leftmost(std::string_view label) const;
    /// All the text on the screen, in the order drawn, with a space between pieces.
    [[nodiscard]] std::string text() const;
    /// Only that of dialogs, menus and hints.
    [[nodiscard]] std::string floating_text() const;
    [[nodiscard]] std::vector<std::string> flaws() const;
    /// Only that within the focus's ring.
    [[nodiscard]] std::string focused_text() const;
    [[nodiscard]] std::string clipboard() const;
    [[nodiscard]] float scale() const { return scale_; }
    [[nodiscard]] const widgets::Gui& gui() const { return gui_; }

private:
    bool draw(widgets::FrameInput input);
    void move_mouse(layout::Point point, bool down);

    desktop::TemporaryFolder folder_;
    layout::Point pixels_;
    float display_scale_;
    float scale_ = 1;
    widgets::Mouse mouse_;
    widgets::Gui gui_;
    std::optional<screens::App> app_;
    std::vector<widgets::DrawnText> texts_;
};

}  // namespace highwater::test
