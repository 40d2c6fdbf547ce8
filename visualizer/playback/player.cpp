#include "visualizer/playback/player.hpp"

#include <algorithm>
#include <utility>

#include "visualizer/playback/main_channel.hpp"
#include "visualizer/playback/pace.hpp"
#include "visualizer/text/page_words.hpp"
#include "visualizer/text/screen_words.hpp"
#include "visualizer/text/state_words.hpp"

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
    move_to(cursor().run().opening());
    channel_ = main_channel(cursor());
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
    if (is_held && cursor.position() <= cursor.run().opening()) {
        return std::string(words::awaits_later_page);
    }
    const trace::Event* event =
        cursor.position() > cursor.run().opening() ? cursor.event() : nullptr;
    return event != nullptr && event->channel != 0 && cursor.run().channels().size() > 1
               ? words::state::of_channel(cursor.run().names().channel(event->channel),
                                          cursor.narration())
               : cursor.narration();
}

void Player::cue(Passage passage) {
    seek(passage.from);
    passage_ = std::move(passage);
    halt_ = Halt::until_asked;
}

void Player::point_out(std::string point) {
    point_ = std::move(point);
    pointed_out_ = {position_, channel_};
}

std::string_view Player::point() const {
    if (pointed_out_ == std::pair(position_, channel_) && !playing_) {
        return point_;
    }
    const bool awaits_answer = horizon_ && asker_ == Asker::this_page;
    // A reader who asks in vain for more is told why.
    const bool is_there = passage_ && position_ == passage_->to && halt_ != Halt::cannot_play;
    return is_there && !awaits_answer ? std::string_view(point_) : std::string_view();
}

std::string_view Player::announcement() const {
    if (halt_ == Halt::until_asked && is_before_point()) {
        return words::asks_to_play;
    }
    const double stay = stay_at(position_);
    const bool is_a_blur = playing_ && stay > 0 && stay < shortest_glance_seconds;
    return is_a_blur ? std::string_view(words::hurries) : std::string_view();
}

bool Player::is_before_point() const {
    return passage_ && position_ < passage_->to && passage_->to <= horizon();
}

void Player::seek(std::size_t position) {
    pause();
    halt_ = Halt::none;
    move_to(position);
}

void Player::step(Direction direction) {
    std::size_t before = std::max<std::size_t>(position_, 1) - 1;
    for (std::size_t index = 0; index < cursors_.size(); ++index) {
        const Cursor& each = cursors_[index];
        if (const auto checkpoint = each.run().checkpoint_at(position_in(index, before) + 1);
            checkpoint && checkpoint->end == each.position()) {
            before = last_position_of(index, checkpoint->before);
        }
    }
    seek(direction == Direction::forward ? position_ + 1 : before);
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

void Player::skip_to_point() { seek(passage_ ? passage_->to : position_); }

void Player::play(std::optional<std::size_t> stop) {
    if (!stop && position_ == horizon()) {
        const bool has_passage =
            passage_ && passage_->from < passage_->to && position_ >= passage_->to;
        move_to(has_passage ? passage_->from : position_of(0, run().opening()));
    }
    stop_ = stop.value_or(is_before_point() ? passage_->to : length());
    playing_ = position_ < std::min(stop_, horizon());
    halt_ = playing_ ? Halt::none : Halt::cannot_play;
    if (playing_ && passage_) {
        // After a pause, the rest of a passage goes as it would have gone.
        set_pace(is_before_point() ? std::min(position_, passage_->from) : position_,
                 std::min(stop_, horizon()));
    }
    seconds_left_ = 0.3;  // Something should happen soon after the key is pressed.
}

void Player::set_pace(std::size_t from, std::size_t to) {
    std::vector<Beat> beats(to - from);
    for (std::size_t index = 0; index < cursors_.size(); ++index) {
        for (std::size_t position = from; position < to; ++position) {
            if (const std::size_t own = position_in(index, position + 1);
                own != position_in(index, position)) {
                beats[position - from].at(index) = cursors_[index].run().event_at(own);
            }
        }
    }
    paced_from_ = from;
    pace_ = pace(beats, passage_ ? passage_->parts : text::Parts{});
}

double Player::stay_at(std::size_t position) const {
    const bool is_paced = position > paced_from_ && position <= paced_from_ + pace_.size();
    return is_paced ? pace_[position - paced_from_ - 1] : 1;
}

void Player::advance(double seconds) {
    if (!playing_) {
        return;
    }
    const std::size_t stop = std::min(stop_, horizon());
    std::size_t position = position_;
    for (seconds_left_ -= seconds * speed_; seconds_left_ <= 0 && position < stop;) {
        seconds_left_ += stay_at(++position);
    }
    move_to(position);
    playing_ = position_ < stop;
}

void Player::set_speed(double speed) { speed_ = std::clamp(speed, slowest, fastest); }

void Player::follow(trace::Id message) {
    followed_ = message;
    journey_ = run().journey_of(message);
}

void Player::move_to(std::size_t position) {
    position_ = std::min(position, horizon());
    // Half a checkpoint is a state that never was.
    for (std::size_t index = 0; index < cursors_.size(); ++index) {
        const std::size_t own = cursors_[index].run().settled(position_in(index, position_));
        position_ = std::clamp(position_of(index, own), position_, horizon());
    }
    for (std::size_t index = 0; index < cursors_.size(); ++index) {
        cursors_[index].seek(cursors_[index].run().settled(position_in(index, position_)));
    }
}

}  // namespace highwater::playback
