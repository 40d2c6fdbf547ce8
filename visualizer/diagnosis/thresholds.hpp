#pragma once

#include <cstdint>

// Where each rule draws its line. docs/diagnosis.md lists them, with what lies just short of each.
namespace highwater::diagnosis::threshold {

inline constexpr std::int64_t second_ns = 1'000'000'000;

/// For a flush that does not come, and for a loop that does not get to its work.
inline constexpr std::int64_t long_wait_ns = second_ns;
inline constexpr std::int64_t stall_ns = 5 * second_ns;

/// "Far above" the high mark.
inline constexpr std::int64_t times_the_mark = 4;

inline constexpr std::int64_t late_writes = 4;
inline constexpr std::int64_t many_messages = 16;
inline constexpr std::int64_t many_files = 4;
inline constexpr std::int64_t many_streams = 100;
inline constexpr std::int64_t many_tasks = 2'000;
inline constexpr std::int64_t times_the_estimate = 16;

inline constexpr std::int64_t small_message_bytes = 512;
inline constexpr std::int64_t flushes_a_second = 1'500;

/// The first may be the rest of a round that had begun before the channel was unwritable.
inline constexpr std::int64_t late_read_rounds = 3;

}  // namespace highwater::diagnosis::threshold
