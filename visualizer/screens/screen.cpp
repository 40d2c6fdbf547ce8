#include "visualizer/screens/screen.hpp"

#include "visualizer/playback/loading.hpp"
#include "visualizer/text/screen_words.hpp"
#include "visualizer/widgets/controls.hpp"

namespace highwater::screens {

bool Host::attempt(const std::function<void()>& action) {
    try {
        action();
        return true;
    } catch (const std::runtime_error& error) {
        complain(error);
        return false;
    }
}

void Screen::update(widgets::Ui& ui, Rect area, Rect toolbar) {
    worker().poll(ui.input().still);
    draw(ui, area, toolbar);
}

std::function<void(const std::exception&)> Screen::complain() {
    return [this](const std::exception& error) {
        problem_ = error.what();
        host_.complain(error);
    };
}

bool tool(widgets::Ui& ui, Rect& toolbar, std::string_view label, const text::keys::Key& key) {
    const float width = widgets::button_width(ui, label, Font::small);
    return width <= toolbar.w ? widgets::button(ui, toolbar.cut_right(width, 6), label,
                                                {.key = key, .font = Font::small})
                              : ui.pressed(key);
}

std::optional<std::string> choose_release(widgets::Ui& ui, Rect rect, std::string_view label) {
    const std::vector<std::string> releases = playback::release_names();
    std::vector<std::string> items;
    items.reserve(releases.size());
    for (const std::string& release : releases) {
        items.push_back(words::netty_release(release));
    }
    const auto chosen = widgets::menu(ui, rect, label, items);
    return chosen ? std::optional(releases[*chosen]) : std::nullopt;
}

}  // namespace highwater::screens
