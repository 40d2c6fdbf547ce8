#include "visualizer/widgets/focus.hpp"

#include <algorithm>
#include <utility>

#include "visualizer/text/keys.hpp"

namespace highwater::widgets {

int steps_for(std::string_view key, Reach reach) {
    constexpr int all_the_way = 1 << 24;
    const auto way = [key](std::string_view back, std::string_view forward) {
        return static_cast<int>(key == forward) - static_cast<int>(key == back);
    };
    switch (reach) {
        case Reach::sideways: return way("Left", "Right") + all_the_way * way("Home", "End");
        case Reach::list:
            return way("Up", "Down") + 10 * way("PageUp", "PageDown") +
                   all_the_way * way("Home", "End");
        case Reach::none:
        case Reach::press:
        case Reach::field: break;
    }
    return 0;
}

bool Focus::begin_frame(std::string_view key, bool is_typing) {
    namespace keys = text::keys;
    const std::vector<Stop> stops = std::exchange(visited_, {});
    const bool in_dialog = std::exchange(is_in_dialog_, false);
    has_moved_ = is_pressed_ = false;
    steps_ = 0;
    if (std::exchange(was_in_dialog_, in_dialog) != in_dialog || stops.empty()) {
        clear();
    }
    if (place_) {
        // A control that has gone leaves the focus to the one that now has its turn.
        const auto found = std::ranges::find(stops, place_->id, &Stop::id);
        const std::size_t index = found != stops.end()
                                      ? static_cast<std::size_t>(found - stops.begin())
                                      : std::min(place_->index, stops.size() - 1);
        place_ = {stops[index].id, index};
    }

    const bool by_pane = key == keys::next_pane.name || key == keys::previous_pane.name;
    const bool by_control = key == keys::next_control.name || key == keys::previous_control.name;
    if (!stops.empty() && (by_pane || (by_control && (place_ || in_dialog)))) {
        move(stops, key == keys::next_pane.name || key == keys::next_control.name, by_pane);
    } else if (place_ && !is_typing) {
        const Reach reach = stops[place_->index].reach;
        is_pressed_ = key == keys::press.name || (reach == Reach::press && key == "Space");
        steps_ = steps_for(key, reach);
    }
    return has_moved_ || is_pressed_ || steps_ != 0;
}

void Focus::move(const std::vector<Stop>& stops, bool forward, bool by_pane) {
    const std::size_t count = stops.size();
    std::size_t index = place_ ? place_->index : forward ? count - 1 : 0;
    do {
        index = (index + (forward ? 1 : count - 1)) % count;
    } while (by_pane && index != 0 && !stops[index].begins_pane);
    place_ = {stops[index].id, index};
    has_moved_ = true;
}

void Focus::begin_dialog() {
    visited_.clear();
    is_in_dialog_ = true;
}

bool Focus::visit(Id id, Reach reach) {
    visited_.push_back({id, reach, std::exchange(pane_begins_, false)});
    return place_ && place_->id == id;
}

void Focus::claim() {
    if (!visited_.empty()) {
        place_ = {visited_.back().id, visited_.size() - 1};
    }
}

}  // namespace highwater::widgets
