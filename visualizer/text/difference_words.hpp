#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "highwater/text/sentence.hpp"
#include "visualizer/text/names.hpp"

// The wording of what differs between two runs.
namespace highwater::text {

/// Something in which two states can differ, the weightiest first. A comment says what its name
/// and its reading are, unless that is only a count or a flag.
enum class Trait : std::uint8_t {
    socket,       ///< 0 if open, 1 if its output is shut down, 2 if closed.
    writability,  ///< 0 if writable, 1 if not, 2 if the buffer is detached.
    pending,
    held,  ///< The bytes that really wait in the process, where `pending` does not explain them.
    wait,  ///< A thread. 0 if it is free, 1 if it wants a lock, 2 if it waits, 3 if it has ended.
    auto_read,
    op_write,
    entry,    ///< A message, and whether it has an entry.
    entries,  ///< In place of `entry`, for lists that are long or far apart in length.
    pointer,  ///< The pointer, and the entry that it leads to; 1 if that is recycled.
    link,     ///< An entry, and the same for its `next`.
    flushed_count,
    progress,  ///< An entry.
    tasks,     ///< An executor.
    task,      ///< A task, and whether it is queued; for queues of one length.
    sleep,     ///< An executor.
    send_buffer,
    holding,  ///< A handler, and its messages.
    receive_buffer,
    low_mark,
    high_mark,
    pool,  ///< The pool, and how many objects are free.
};

/// How one run stands in a trait.
struct TraitReading {
    std::int64_t number = 0;
    std::string name{};

    bool operator==(const TraitReading&) const = default;
};

/// A clause: "pending is 1,096". `of` is what the trait is of, if not the channel.
[[nodiscard]] Fact state_clause(Trait trait, const std::string& of, const TraitReading& reading);

/// What a run does in an event, to follow the run's name: "sets OP_WRITE".
[[nodiscard]] std::string deed(const trace::Event& event, const Names& names);

namespace words {

// What a sentence calls a run.
constexpr Words your_run = "your run";
constexpr Words solutions_run = "the solution's run";
constexpr std::array<Words, 2> runs_in_order{"the first run", "the second run"};

constexpr Sentence<"number", "count", "what"> difference_of =
    "Difference {number:,} of {count:,}: {what}";
constexpr Sentence<"number", "count"> after_difference =
    "After difference {number:,} of {count:,}.";
constexpr Sentence<"count"> before_differences =
    "So far, both runs have done the same. There will be {count:difference|differences}.";
constexpr Words at_failure = "The test fails here.";
constexpr Words runs_are_alike = "Both runs do the same from start to end.";
constexpr Words states_are_alike = "No difference shows in their states now.";

constexpr Sentence<"one", "deed", "other"> only_one_does =
    "{one} {deed}, and at this point {other} does not.";
constexpr Sentence<"one", "deed", "other"> only_one_goes_on =
    "{one} {deed}, but {other} has ended.";
constexpr Sentence<"first", "first_deed", "second", "second_deed"> each_does =
    "{first} {first_deed}, but {second} {second_deed}.";
constexpr Sentence<"owner", "type"> pool_of_thread = "{owner}'s {type}";
constexpr Sentence<"deed", "field", "value"> deed_with = "{deed} ({field}: {value})";
constexpr Sentence<"deed", "channel"> deed_on = "{deed} ({channel})";

constexpr Sentence<"state", "channel"> state_on = "{state} ({channel})";
constexpr Sentence<"first", "first_state", "second", "second_state"> each_has =
    "In {first}, {first_state:, | and }; in {second}, {second_state:, | and }.";
constexpr Sentence<"count"> more_differs = "They differ in {count:more way|more ways}.";
constexpr Words differences_title = "What differs";

}  // namespace words
}  // namespace highwater::text
