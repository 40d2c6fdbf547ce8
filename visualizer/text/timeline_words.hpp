#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "highwater/text/sentence.hpp"

// The wording of the timeline.
namespace highwater::text {

/// A clock's reading, cut off at a multiple of `precision_ns`, with all the digits that this takes:
/// "250 ms", "12.345 s", "2 min 3.5 s".
[[nodiscard]] std::string clock_reading(std::int64_t time_ns, std::int64_t precision_ns = 1);

namespace words {

constexpr Words plot_name = "pending bytes";
constexpr Words plot_name_of_two = "pending; ticks: they differ";
constexpr Words by_events = "by event";
constexpr Words by_time = "by time";

// These three are by trace::TimeKind.
constexpr std::array<Words, 3> kinds_of_time{"recorded time", "real time", "virtual time"};
constexpr std::array<Sentence<"time">, 3> time_in_short{"{time}", "{time} real", "{time} virtual"};
constexpr std::array<Words, 3> about_kinds_of_time{
    "The trace does not say whether its times are real or virtual.",
    "The times are those of a real clock.",
    "The times are the simulator's. Its clock moves only when the run lets time pass, and work "
    "takes none."};
constexpr Sentence<"events"> times_out_of_order =
    "The trace's times go back at {events:event|events}. Each is shown at the latest time before "
    "it.";

constexpr Words two_clocks = "two clocks";
constexpr Words two_clocks_title = "Each run has its own clock";
constexpr Sentence<"first", "first_kind", "second", "second_kind"> two_clocks_hint =
    "The first run is at {first} of {first_kind}, and the second at {second} of {second_kind}. "
    "Like events do not come at like times, so the timeline counts events.";

constexpr Sentence<"time", "kind", "number"> plot_title_in_time =
    "At {time} of {kind}, after event {number:,}";
constexpr Sentence<"events", "range"> burst_hint =
    "Over the {events:,} events here, pending is {range}.";
constexpr Sentence<"least", "most"> byte_range = "between {least:,} and {most:byte|bytes}";
constexpr Words gap_hint = "Events were lost here.";

constexpr Words unknown_pending = "not known";
constexpr Words unknown_span = "pending not known";
constexpr Words unknown_writability = "writability not known";
constexpr Words gap_mark = "gap";

}  // namespace words
}  // namespace highwater::text
