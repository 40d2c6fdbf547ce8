#include "visualizer/support/sitting.hpp"

#include <fmt/core.h>
#include <imgui.h>
#include <unistr.h>

#include <algorithm>
#include <chrono>
#include <stdexcept>
#include <thread>

#include "lessons/support/course_under_test.hpp"

namespace highwater::test {

std::vector<std::string> flaws_in(const std::vector<widgets::DrawnText>& texts,
                                  layout::Rect bounds) {
    std::vector<std::string> flaws;
    for (auto one = texts.begin(); one != texts.end(); ++one) {
        // A line's box is a little larger than its letters.
        const layout::Rect ink = one->rect.inset(1, 2.5F);
        if (one->cut_short || !bounds.contains(ink.corner()) ||
            !bounds.contains(ink.far_corner())) {
            flaws.push_back(fmt::format("'{}' is cut short", one->text));
        }
        for (auto other = texts.begin(); other != one; ++other) {
            const layout::Rect& box = other->rect;
            if (one->floats == other->floats && ink.x < box.right() && box.x < ink.right() &&
                ink.y < box.bottom() && box.y < ink.bottom()) {
                flaws.push_back(fmt::format("'{}' overlaps '{}'", one->text, other->text));
            }
        }
    }
    return flaws;
}

Sitting::Sitting(layout::Point pixels, float display_scale)
    : pixels_(pixels), display_scale_(display_scale) {
    restart();
}

void Sitting::switch_to(Tab tab) {
    screens::Tabs& tabs = app_->tabs();
    switch (tab) {
        case Tab::lessons: tabs.open<screens::LessonScreen>(); break;
        case Tab::sandbox: tabs.open<screens::SandboxScreen>(); break;
        case Tab::compare: tabs.open<screens::CompareScreen>(); break;
        case Tab::live: tabs.open<screens::LiveScreen>(); break;
        case Tab::races: tabs.open<screens::RacesScreen>(); break;
        case Tab::diagnose: tabs.open<screens::DiagnoseScreen>(); break;
        case Tab::trace: tabs.open<screens::TraceScreen>(); break;
    }
}

void Sitting::resize(layout::Point pixels) {
    pixels_ = pixels;
    settle();
}

void Sitting::restart() { restart_with(course::all_lessons()); }

void Sitting::restart_with(std::vector<course::Lesson> lessons) {
    if (app_) {
        app_->remember();
    }
    app_.emplace(course::Classroom{course::built_installation(), std::move(lessons),
                                   course::Workspace(path("workspace"))},
                 path("state"));
    settle();
}

bool Sitting::draw(widgets::FrameInput input) {
    texts_.clear();
    input.pixels = pixels_;
    input.mouse = mouse_;
    input.log = &texts_;
    scale_ = app_->scale_for(pixels_, display_scale_);
    gui_.set_scale(scale_);
    return gui_.frame(input, app_->settings().theme, [this](widgets::Ui& ui) { app_->draw(ui); });
}

bool Sitting::frame(double seconds, std::string_view key) {
    return draw({.seconds = seconds, .key = std::string(key)});
}

void Sitting::settle() {
    for (int count = 0; count < 3; ++count) {
        draw({.still = true});
    }
}

void Sitting::press(std::string_view key) {
    draw({.key = std::string(key), .still = true});
    settle();
}

void Sitting::type(const std::string& text) {
    for (std::string_view rest = text; !rest.empty();) {
        ucs4_t letter = 0;
        rest.remove_prefix(static_cast<std::size_t>(
            u8_mbtouc(&letter, reinterpret_cast<const std::uint8_t*>(rest.data()), rest.size())));
        draw({.key = std::string(letter < 0x80 ? 1 : 0, static_cast<char>(letter)),
              .typed = {letter},
              .still = true});
    }
    settle();
}

void Sitting::drop(const std::string& file) {
    draw({.dropped_file = file, .still = true});
    settle();
}

void Sitting::move_mouse(layout::Point point, bool down) {
    mouse_ = {layout::Point{point.x * scale_, point.y * scale_}, down};
    draw({.still = true});
}

void Sitting::click(layout::Point point) { drag(point, point); }

void Sitting::drag(layout::Point from, layout::Point to) {
    move_mouse(from, false);
    move_mouse(from, true);
    move_mouse(to, true);
    move_mouse(to, false);
    move_mouse({-1, -1}, false);
    settle();
}

void Sitting::hover(layout::Point point) {
    move_mouse(point, false);
    frame(1);
}

void Sitting::wait_until(const std::function<bool()>& condition) {
    using namespace std::chrono_literals;
    const auto deadline = std::chrono::steady_clock::now() + 3min;
    for (draw({.still = true}); !condition(); draw({.still = true})) {
        if (std::chrono::steady_clock::now() > deadline) {
            throw std::runtime_error("it never happened: " + text());
        }
        std::this_thread::sleep_for(30ms);
    }
}

void Sitting::wait_for(std::string_view words) {
    wait_until([&] { return text().find(words) != std::string::npos; });
}

layout::Point Sitting::place_of(std::string_view label) const {
    // What floats is drawn last, and is what a click would reach.
    auto found = std::ranges::find_if(
        texts_, [&](const auto& drawn) { return drawn.floats && drawn.text == label; });
    found =
        found != texts_.end() ? found : std::ranges::find(texts_, label, &widgets::DrawnText::text);
    if (found == texts_.end()) {
        throw std::runtime_error(fmt::format("'{}' is not on the screen: {}", label, text()));
    }
    return found->rect.centre();
}

layout::Point Sitting::leftmost(std::string_view label) const {
    constexpr float another_pane = 100;
    layout::Point place = place_of(label);
    for (const widgets::DrawnText& drawn : texts_) {
        if (drawn.text == label && drawn.rect.x < place.x - another_pane) {
            place = drawn.rect.centre();
        }
    }
    return place;
}

std::string Sitting::text() const {
    std::string all;
    for (const widgets::DrawnText& drawn : texts_) {
        all += drawn.text + ' ';
    }
    return all;
}

std::string Sitting::floating_text() const {
    std::string all;
    for (const widgets::DrawnText& drawn : texts_) {
        all += drawn.floats ? drawn.text + ' ' : "";
    }
    return all;
}

std::string Sitting::focused_text() const {
    const layout::Rect ring = gui_.focus_ring().value_or(layout::Rect{});
    std::string all;
    for (const widgets::DrawnText& drawn : texts_) {
        all += ring.contains(drawn.rect.centre()) ? drawn.text + ' ' : "";
    }
    return all;
}

std::string Sitting::clipboard() const {
    const char* text = ImGui::GetClipboardText();
    return text != nullptr ? text : "";
}

std::vector<std::string> Sitting::flaws() const {
    return flaws_in(texts_, {0, 0, pixels_.x / scale_, pixels_.y / scale_});
}

}  // namespace highwater::test
