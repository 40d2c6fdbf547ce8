#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace highwater::sim {

/// A run that takes more turns than this is taken for one that never ends.
inline constexpr std::size_t max_turns = 10'000;
inline constexpr std::size_t max_threads = 32;

/// Threads are numbered in the order in which a program makes them; the loop is 0.
using ThreadIndex = std::uint8_t;

/// The scheduler's choice for one turn. In a turn, a thread does one shared operation and runs on
/// to just before its next.
struct Choice {
    std::uint32_t ready = 0;  ///< A bit for each thread that can take the turn.
    /// The thread that had the last turn, if it can go on. Choosing another is a *preemption*.
    std::optional<ThreadIndex> running;

    [[nodiscard]] bool allows(ThreadIndex thread) const { return (ready >> thread & 1U) != 0; }
    [[nodiscard]] bool is_preempted_by(ThreadIndex thread) const {
        return running && *running != thread;
    }
    /// The running thread, or else the first that is ready.
    [[nodiscard]] ThreadIndex natural() const;
};

/// The name of the thread that takes each turn.
using Schedule = std::vector<std::string>;

/// The replay string, such as "worker:5,loop:12,worker": each thread and its turns in a row.
[[nodiscard]] std::string to_text(std::span<const std::string> schedule);

/// Throws std::invalid_argument with the cause.
[[nodiscard]] Schedule parse_schedule(std::string_view text);

/// Thread names have to fit in a replay string: letters, digits, '-' and '_'.
[[nodiscard]] bool is_thread_name(std::string_view name);

}  // namespace highwater::sim
