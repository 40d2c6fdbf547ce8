#include "visualizer/playback/player.hpp"

#include <algorithm>
#include <utility>

#include "visualizer/text/page_words.hpp"
#include "visualizer/text/screen_words.hpp"

namespace highwater::playback {
namespace {

constexpr double slowest = 0.25;
constexpr double fastest = 65'536;

std::optional<std::size_t> nearest(const Positions& positions, std::size_t from,
                                   Direction direction) {
    if (direction == Direction::forward) {
        const auto later = std::ranges::upper_bound(positions, from);
        return later == positions.end() ? std::nullopt : std::optional(*later);
    }
    const auto not_earlier = std::ranges::lower_bound(positions, from);
    return not_earlier == positions.begin() ? std::nullopt : std::optional(*(not_earlier - 1));
}

}  // namespace

Player::Player(SharedRun run) : cursors_{Cursor(std::move(run))} {
    const auto channels = cursor().run().channels();
    channel_ = channels.empty() ? 0 : channels.front();
    move_to(cursor().run().opening());
}

Player::Player(SharedRun left, SharedRun right) : Player(std::move(left)) {
    alignment_ = align(run(), *right);
    const std::size_t opening = std::max(run().opening(), right->opening());
    cursors_.emplace_back(std::move(right));
    move_to(opening);
}

std::size_t Player::length() const {
    return cursors_.size() == 1 ? run().size() : alignment_.positions[0].size() - 1;
}

std::size_t Player::position_in(std::size_t run, std::size_t position) const {
    return cursors_.size() == 1 ? position : alignment_.positions.at(run).at(position);
}

std::size_t Player::position_of(std::size_t run, std::size_t own_position) const {
    if (cursors_.size() == 1) {
        return own_position;
    }
    const Positions& own = alignment_.positions.at(run);
    return static_cast<std::size_t>(std::ranges::lower_bound(own, own_position) - own.begin());
}

std::size_t Player::last_position_of(std::size_t run, std::size_t own_position) const {
    return position_of(run, own_position + 1) - 1;
}

void Player::set_horizon(std::optional<std::size_t> horizon, Asker asker) {
    horizon_ = horizon;
    asker_ = asker;
    move_to(position_);
}

std::size_t Player::horizon() const { return std::min(horizon_.value_or(length()), length()); }

std::string_view Player::why_hidden() const {
    return asker_ == Asker::this_page ? words::hidden_future : words::hidden_for_later;
}

std::string Player::narration(const Cursor& cursor) const {
    const bool is_held = position_ == horizon() && horizon() < length();
    if (is_held && asker_ == Asker::this_page) {
        return std::string(words::awaits_answer);
    }
    // The event that a page ends on is what the page is about, so that one is still told.
    return is_held && cursor.position() <= cursor.run().opening()
               ? std::string(words::awaits_later_page)
               : cursor.narration();
}

void Player::seek(std::size_t position) {
    pause();
    move_to(position);
}

void Player::step(Direction direction) {
    seek(direction == Direction::forward ? position_ + 1 : std::max<std::size_t>(position_, 1) - 1);
}

void Player::jump(Landmark landmark, Direction direction) {
    jump_among(run().positions_of(landmark), direction);
}

void Player::jump_to_difference(Direction direction) {
    seek(nearest(differences(), position_, direction).value_or(position_));
}

void Player::jump_to_followed(Direction direction) { jump_among(journey_, direction); }

void Player::jump_among(const Positions& own_positions, Direction direction) {
    const auto target = nearest(own_positions, cursor().position(), direction);
    if (!target) {
        pause();
    } else {
        // A step is over only once both runs have finished it.
        const bool ends_step = &own_positions == &run().positions_of(Landmark::step_end);
        seek(ends_step ? last_position_of(0, *target) : position_of(0, *target));
    }
}

void Player::play(std::optional<std::size_t> stop) {
    if (!stop && position_ == horizon()) {
        move_to(position_of(0, run().opening()));
    }
    stop_ = stop.value_or(length());
    playing_ = position_ < std::min(stop_, horizon());
    events_due_ = 0.7;  // Something should happen soon after the key is pressed.
}

void Player::advance(double seconds) {
    if (!playing_) {
        return;
    }
    events_due_ += seconds * speed_;
    const auto events = static_cast<std::size_t>(events_due_);
    events_due_ -= static_cast<double>(events);
    move_to(std::min(position_ + events, stop_));
    playing_ = position_ < std::min(stop_, horizon());
}

void Player::set_speed(double speed) { speed_ = std::clamp(speed, slowest, fastest); }

void Player::follow(trace::Id message) {
    followed_ = message;
    journey_ = run().journey_of(message);
}

void Player::move_to(std::size_t position) {
    position_ = std::min(position, horizon());
    for (std::size_t index = 0; index < cursors_.size(); ++index) {
        cursors_[index].seek(position_in(index, position_));
    }
}

}  // namespace highwater::playback
