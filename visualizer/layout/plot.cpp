#include "visualizer/layout/plot.hpp"

#include <algorithm>

namespace highwater::layout {

void Viewport::fit(std::size_t length, std::size_t position, bool keep_position_in_view) {
    length_ = std::max(static_cast<double>(length), 1.0);
    zoom(1, 0);
    if (const double share = share_of(position);
        keep_position_in_view && (share < 0 || share > 1)) {
        pan(share - 0.5);
    }
    first_ = std::clamp(first_, 0.0, length_ - span());
}

void Viewport::zoom(double factor, double pivot) {
    constexpr double fewest_events = 16;
    pan(pivot);
    magnification_ =
        std::clamp(magnification_ * factor, 1.0, std::max(length_ / fewest_events, 1.0));
    pan(-pivot);
}

double Viewport::share_of(std::size_t position) const {
    return (static_cast<double>(position) - first_) / span();
}

std::size_t Viewport::position_at(double share) const {
    return static_cast<std::size_t>(std::clamp(first_ + share * span() + 1e-6, 0.0, length_));
}

std::vector<Band> plot(const playback::Player& player, std::size_t run, const Viewport& view,
                       int columns) {
    const auto& history = player.cursors()[run].run().history_of(player.channel());
    const auto position_at = [&](int column) {
        return view.position_at(static_cast<double>(column) / columns);
    };
    std::vector<Band> bands;
    for (int column = 0; column < columns && position_at(column) <= player.horizon(); ++column) {
        const std::size_t first = player.position_in(run, position_at(column));
        const std::size_t last =
            player.position_in(run, std::min(position_at(column + 1), player.horizon()));
        const Band band{column, 1, history.between(first, last), history.marks_at(last)};
        if (!bands.empty() && bands.back().pending == band.pending &&
            bands.back().marks == band.marks) {
            ++bands.back().columns;
        } else {
            bands.push_back(band);
        }
    }
    return bands;
}

}  // namespace highwater::layout
