#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "highwater/trace/aspects.hpp"
#include "highwater/trace/event.hpp"

namespace highwater::trace {

/// The line of source that emitted an event.
struct Site {
    std::string file;
    std::uint32_t line = 0;
    std::string function;

    bool operator==(const Site&) const = default;
};

/// A node in the tree of all call stacks. A caller's index is always lower than its callee's.
struct CallFrame {
    NameId function = 0;
    std::uint32_t caller = 0;

    bool operator==(const CallFrame&) const = default;
};

/// What events refer to by index. Row zero of each table means "none".
struct Tables {
    std::vector<std::string> names{1};
    std::vector<Site> sites{1};
    std::vector<CallFrame> frames{1};

    [[nodiscard]] const std::string& name(std::int64_t id) const {
        return names.at(static_cast<std::size_t>(id));
    }
};

/// Internal: what the events' times are.
enum class TimeKind : std::uint8_t { unstated, real, simulated };

struct Header {
    std::string title;
    std::string netty;  ///< The release whose behaviour was recorded.
    // The rest is internal.
    TimeKind time = TimeKind::unstated;
    Aspects recorded = Aspects::all();  ///< Those of which every change is an event.
};

/// A recorded run: all that the viewer needs.
struct Trace {
    Header header;
    Tables tables;
    std::vector<Event> events;
};

/// The most events that are recorded or loaded.
inline constexpr std::size_t max_events = 5'000'000;

}  // namespace highwater::trace
