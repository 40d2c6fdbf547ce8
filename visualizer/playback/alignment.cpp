#include "visualizer/playback/alignment.hpp"

#include <algorithm>
#include <optional>
#include <span>
#include <utility>

#include "highwater/trace/schema.hpp"

namespace highwater::playback {
namespace {

using Events = std::span<const trace::Event>;
using Skips = std::pair<std::size_t, std::size_t>;

bool correspond(const trace::Event& one, const trace::Event& other) {
    return one.kind == other.kind && one.message == other.message;
}

bool starts_step(const trace::Event& event) { return event.kind == trace::EventKind::step; }

/// The events that are left of the current step, as far as it is worth looking.
Events near_future(Events events) {
    constexpr std::size_t furthest_look = 24;
    const Events near = events.first(std::min(events.size(), furthest_look));
    return {near.begin(), std::ranges::find_if(near, starts_step)};
}

/// The fewest events to pass over in each run before the two correspond again.
std::optional<Skips> way_back_in_step(Events left, Events right) {
    for (std::size_t total = 0; total + 1 < left.size() + right.size(); ++total) {
        for (std::size_t skip = 0; skip <= total && skip < left.size(); ++skip) {
            if (total - skip < right.size() && correspond(left[skip], right[total - skip])) {
                return Skips{skip, total - skip};
            }
        }
    }
    return std::nullopt;
}

class Aligner {
public:
    Aligner(const Run& left, const Run& right) : left_(left), right_(right) {}

    Alignment align() && {
        // Releases set a channel up differently, and that is not the difference one looks for.
        pass_over({left_.opening(), right_.opening()}, false);
        while (at_left_ < left_.size() || at_right_ < right_.size()) {
            const Events left = Events(left_.trace().events).subspan(at_left_);
            const Events right = Events(right_.trace().events).subspan(at_right_);
            if (!left.empty() && !right.empty() && correspond(left[0], right[0])) {
                pass_over({1, 1}, !have_same_values(left[0], right[0]));
                compare_clocks();
                continue;
            }
            const Events near_left = near_future(left);
            const Events near_right = near_future(right);
            Skips skips = way_back_in_step(near_left, near_right)
                              .value_or(Skips{near_left.size(), near_right.size()});
            if (skips == Skips{0, 0}) {
                skips = {left.empty() ? 0 : 1, right.empty() ? 0 : 1};
            }
            pass_over(skips, true);
        }
        compare_clocks();
        return std::move(result_);
    }

private:
    [[nodiscard]] bool have_same_values(const trace::Event& one, const trace::Event& other) const {
        const auto& fields = trace::schema_of(one.kind).fields;
        for (std::size_t index = 0; index < fields.size(); ++index) {
            const auto [left, right] = std::pair(one.values.at(index), other.values.at(index));
            const bool is_name = fields.at(index).type == trace::FieldType::name;
            if (is_name ? left_.names()[left] != right_.names()[right] : left != right) {
                return false;
            }
        }
        return true;
    }

    void compare_clocks() {
        const std::int64_t time = left_.clock().at(at_left_);
        result_.clocks_agree &=
            time == right_.clock().at(at_right_) &&
            (time == 0 || left_.trace().header.time == right_.trace().header.time);
    }

    void pass_over(Skips skips, bool differs) {
        if (differs && !differed_) {
            result_.differences.push_back(result_.positions[0].size());
        }
        differed_ = differs;
        for (std::size_t count = 0; count < std::max(skips.first, skips.second); ++count) {
            at_left_ += count < skips.first ? 1 : 0;
            at_right_ += count < skips.second ? 1 : 0;
            result_.positions[0].push_back(at_left_);
            result_.positions[1].push_back(at_right_);
        }
    }

    const Run& left_;
    const Run& right_;
    std::size_t at_left_ = 0;
    std::size_t at_right_ = 0;
    bool differed_ = false;
    Alignment result_{.positions = {Positions{0}, Positions{0}}};
};

}  // namespace

Alignment align(const Run& left, const Run& right) { return Aligner(left, right).align(); }

}  // namespace highwater::playback
