#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "visualizer/playback/alignment.hpp"
#include "visualizer/playback/cursor.hpp"
#include "visualizer/text/parts.hpp"

namespace highwater::playback {

enum class Direction : std::int8_t { back = -1, forward = 1 };

/// Whose prediction a run waits for.
enum class Asker : std::uint8_t { this_page, later_page };

/// The stretch of the timeline that a lesson's page is about.
struct Passage {
    std::size_t from = 0;
    std::size_t to = 0;
    text::Parts parts;  ///< It lingers on what these show.
};

/// Moves through one run, or through two side by side. Its positions are those of the timeline,
/// which with one run are that run's own.
class Player {
public:
    /// Both start at the opening, paused.
    explicit Player(SharedRun run = share({}));
    Player(SharedRun left, SharedRun right);

    /// One for each run.
    [[nodiscard]] std::span<const Cursor> cursors() const { return cursors_; }
    [[nodiscard]] const Cursor& cursor() const { return cursors_.front(); }
    [[nodiscard]] const Run& run() const { return cursor().run(); }

    [[nodiscard]] std::size_t position() const { return position_; }
    [[nodiscard]] std::size_t length() const;
    /// Where a run stands when the timeline is at `position`.
    [[nodiscard]] std::size_t position_in(std::size_t run, std::size_t position) const;
    /// The first position of the timeline at which a run has reached `own_position`.
    [[nodiscard]] std::size_t position_of(std::size_t run, std::size_t own_position) const;
    /// The last at which it has got no further, while the other run catches up.
    [[nodiscard]] std::size_t last_position_of(std::size_t run, std::size_t own_position) const;
    [[nodiscard]] const Positions& differences() const { return alignment_.differences; }
    [[nodiscard]] const Alignment& alignment() const { return alignment_; }

    /// Nothing beyond the horizon can be reached or seen: a prediction is still open.
    void set_horizon(std::optional<std::size_t> horizon, Asker asker = Asker::this_page);
    [[nodiscard]] std::size_t horizon() const;
    /// A few words to cover what lies beyond the horizon.
    [[nodiscard]] std::string_view why_hidden() const;
    /// What has just happened at one of the cursors, or why the run does not go on.
    [[nodiscard]] std::string narration(const Cursor& cursor) const;

    /// Waits at the start of a passage. From then on, it plays at the pace of pace.hpp, and stops
    /// where the passage ends.
    void cue(Passage passage);
    /// The sentence for the passage's end.
    void set_point(std::string point) { point_ = std::move(point); }
    /// A sentence about the channel as it is at this position, in a run that has no passage.
    void point_out(std::string point);
    /// Either sentence while the player stands there, and otherwise nothing.
    [[nodiscard]] std::string_view point() const;
    /// What to say of the passage in place of any event: that it waits or hurries. Mostly empty.
    [[nodiscard]] std::string_view announcement() const;
    /// Whether the passage's end is still to come, and may be seen.
    [[nodiscard]] bool is_before_point() const;

    // Each of these pauses, and stays within the horizon.
    void seek(std::size_t position);
    void step(Direction direction);
    void jump(Landmark landmark, Direction direction);
    void jump_to_difference(Direction direction);
    void jump_to_followed(Direction direction);
    void skip_to_point();

    /// Plays until `stop`, the passage's end or the horizon. At the horizon, it starts again from
    /// the start of the passage, or else from the opening.
    void play(std::optional<std::size_t> stop = std::nullopt);
    void pause() { playing_ = false; }
    [[nodiscard]] bool playing() const { return playing_; }
    /// Lets real time pass.
    void advance(double seconds);

    /// How long the current event stays while it plays.
    [[nodiscard]] double seconds_of_event() const { return stay_at(position_) / speed_; }
    /// At speed 1, an event lasts a second, or as long as a passage's pace has it.
    [[nodiscard]] double speed() const { return speed_; }
    void set_speed(double speed);

    /// The channel on the stage.
    [[nodiscard]] trace::Id channel() const { return channel_; }
    void show_channel(trace::Id channel) { channel_ = channel; }

    /// Picks out one message, from its write call to its release; zero picks none.
    void follow(trace::Id message);
    [[nodiscard]] trace::Id followed() const { return followed_; }
    /// The followed message's events, as positions in the first run.
    [[nodiscard]] const Positions& journey() const { return journey_; }

private:
    enum class Halt : std::uint8_t { none, until_asked, cannot_play };

    void move_to(std::size_t position);
    void set_pace(std::size_t from, std::size_t to);
    /// In seconds, at speed 1.
    [[nodiscard]] double stay_at(std::size_t position) const;
    void jump_among(const Positions& own_positions, Direction direction);

    std::vector<Cursor> cursors_;
    Alignment alignment_;
    std::size_t position_ = 0;
    std::optional<std::size_t> horizon_;
    Asker asker_ = Asker::this_page;
    std::size_t stop_ = 0;
    bool playing_ = false;
    double speed_ = 1;
    double seconds_left_ = 0;  ///< Of the current event, at speed 1.
    std::optional<Passage> passage_;
    std::string point_;
    std::optional<std::pair<std::size_t, trace::Id>> pointed_out_;  ///< Position and channel.
    Halt halt_ = Halt::none;
    std::size_t paced_from_ = 0;
    std::vector<double> pace_;  ///< For the positions after `paced_from_`.
    trace::Id channel_ = 0;
    trace::Id followed_ = 0;
    Positions journey_;
};

}  // namespace highwater::playback
