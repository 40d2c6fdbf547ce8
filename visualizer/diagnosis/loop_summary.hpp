#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "highwater/trace/snapshot.hpp"

// What keeps an event loop from its work, and who waits meanwhile.
namespace highwater::diagnosis {

enum class Trouble : std::uint8_t {
    blocked,  ///< It is not in its selector, and gets to nothing new.
    crowded,  ///< Thousands of tasks wait.
    dozing,   ///< It is in its selector, though a task waits.
};

inline constexpr std::array all_troubles{Trouble::blocked, Trouble::crowded, Trouble::dozing};

enum class Occupation : std::uint8_t {
    waiting,
    in_task,
    in_handler,  ///< Of a socket's event.
    not_run,     ///< A simulation has let time pass without it.
};

/// Where a thread was found.
struct StackPlace {
    std::uint32_t site = 0;
    std::uint32_t frame = 0;
};

/// What the latest checkpoint says of a loop, besides what a snapshot keeps.
struct LoopSighting {
    std::size_t sample = 0;
    std::size_t position = 0;
    std::optional<std::int64_t> turns;
    StackPlace place;
};

struct Holdup {
    std::size_t position = 0;
    std::int64_t from_ns = 0;
    std::int64_t to_ns = 0;
    std::int64_t tasks = 0;
    Occupation occupation = Occupation::not_run;
    trace::NameId task_label = 0;
    StackPlace place{};
    bool lasts = false;  ///< It was not over when the run ended.

    [[nodiscard]] std::int64_t duration_ns() const { return to_ns - from_ns; }
};

template <typename Value>
struct ByTrouble {
    std::array<Value, all_troubles.size()> values{};

    Value& operator[](Trouble trouble) { return values.at(static_cast<std::size_t>(trouble)); }
    const Value& operator[](Trouble trouble) const {
        return values.at(static_cast<std::size_t>(trouble));
    }
};

/// Time goes by differently for a channel whose loop cannot serve it.
struct Clocks {
    std::int64_t wall_ns = 0;
    std::int64_t unblocked_ns = 0;  ///< It stands still while the loop is blocked.
    std::int64_t attended_ns = 0;   ///< It also does while a simulation does not run the loop.
};

class LoopSummary;

/// Work that waits for a loop: one channel's, or all of it.
class Waiter {
public:
    void add_tasks(std::int64_t count, std::int64_t now_ns);
    void start_task(const LoopSummary& loop);
    /// The socket has input, or room for bytes that wait.
    void need_selector(std::int64_t now_ns);
    void get_selected(const LoopSummary& loop);
    /// After a gap, nobody knows what waits.
    void forget();
    /// A sample has found so many tasks. It `follows` if the one before told of this work too.
    void resample(std::int64_t tasks, bool follows, const LoopSummary* loop, std::int64_t now_ns);
    void finish(const LoopSummary& loop);

    [[nodiscard]] std::int64_t tasks() const { return tasks_; }
    /// The longest that it has sat through; or else one that lasts, however young.
    [[nodiscard]] const std::optional<Holdup>& worst(Trouble trouble) const {
        return worst_[trouble];
    }

private:
    [[nodiscard]] std::optional<std::int64_t> waiting_since(Trouble trouble) const;
    void look_back(const LoopSummary& loop);

    std::int64_t tasks_ = 0;
    std::optional<std::int64_t> tasks_since_ns_;
    std::optional<std::int64_t> socket_since_ns_;
    ByTrouble<std::optional<Holdup>> worst_;
};

class LoopSummary {
public:
    LoopSummary(trace::NameId name, bool is_real, bool is_sampled)
        : name_(name), is_real_(is_real), is_sampled_(is_sampled) {}

    /// Things stood as in `state` until now.
    void pass_time(const trace::Snapshot& state, std::size_t position, std::int64_t now_ns);
    /// `state` has changed. `has_moved_on` if the loop has begun or ended a piece of work.
    void settle(const trace::Snapshot& state, bool has_moved_on, std::int64_t now_ns);
    /// Starts again from what a checkpoint or a gap has left.
    void adopt(const trace::Snapshot& state, const LoopSighting& sighting);
    /// The same, if there has been a gap since it last looked.
    void catch_up(const trace::Snapshot& state) {
        if (gaps_seen_ != state.gaps) {
            adopt(state, {});
        }
    }
    void finish(const trace::Snapshot& state, std::size_t position, std::int64_t now_ns);

    [[nodiscard]] Clocks clocks(std::int64_t now_ns) const;
    /// It has got on to other work since the sample before the latest.
    [[nodiscard]] bool is_seen_to_run() const { return is_seen_to_run_; }

    Waiter all_work;

private:
    friend class Waiter;

    void describe(Holdup& holdup, const trace::Snapshot& state, std::size_t position) const;
    void end(Trouble trouble);

    trace::NameId name_;
    bool is_real_;
    bool is_sampled_;
    LoopSighting sighting_;
    bool was_waiting_ = false;
    bool is_seen_to_run_ = false;
    std::size_t gaps_seen_ = 0;
    ByTrouble<std::optional<Holdup>> current_;
    ByTrouble<std::optional<Holdup>> latest_long_;
    std::int64_t blocked_ns_ = 0;
    std::int64_t absent_ns_ = 0;
};

/// Nothing if the trace does not say.
[[nodiscard]] std::optional<std::int64_t> tasks_waiting(const trace::ExecutorState& executor);

}  // namespace highwater::diagnosis
