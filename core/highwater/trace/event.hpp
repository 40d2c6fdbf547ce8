#pragma once

#include <array>
#include <cstdint>

namespace highwater::trace {

/// Numbers the channels, messages, entries, tasks or handlers of one trace, from 1. Zero is "none".
using Id = std::uint32_t;
/// An index into the trace's table of names. Zero is the empty name.
using NameId = std::uint32_t;

enum class MessageForm : std::uint8_t { direct, heap, composite, file, object };

/// What a handler was called for.
enum class Operation : std::uint8_t {
    write,
    flush,
    close,
    active,
    inactive,
    unregistered,
    read,
    read_complete,
    writability_changed,
    user_event,
    exception,
};

/// What a thread waits for.
enum class WaitCause : std::uint8_t { signal, promise, sleep, other };

/// Where a message can rest, in the order of its journey.
enum class Place : std::uint8_t { tasks, handlers, unflushed, flushed, kernel };

/// One of a pool's counts. The last four are of its two ratio filters.
enum class Tally : std::uint8_t {
    free,
    made,
    reused,
    dropped,
    judged,
    kept,
    queue_judged,
    queue_kept,
};

/// event_kinds.def lists and describes them.
enum class EventKind : std::uint8_t {
#define HW_EVENT(kind, fields) kind,
#include "highwater/trace/event_kinds.def"
};

/// One thing that the port did. Its position in the trace is its sequence number.
struct Event {
    std::int64_t time_ns = 0;
    std::array<std::int64_t, 3> values{};  ///< fields.hpp gives them names and types.
    Id subject = 0;
    Id message = 0;  ///< The write that was being served; its encodings and copies share the id.
    Id channel = 0;
    NameId thread = 0;
    std::uint32_t site = 0;   ///< Index of the source line; zero if unknown.
    std::uint32_t frame = 0;  ///< Index of the innermost call frame; zero if none.
    EventKind kind{};

    bool operator==(const Event&) const = default;
};

static_assert(sizeof(Event) == 64, "an event fills one cache line");

}  // namespace highwater::trace
