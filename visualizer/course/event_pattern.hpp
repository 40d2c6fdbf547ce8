#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "highwater/trace/trace.hpp"

namespace highwater::course {

/// One field of an event as a trace file spells it, or "thread", "channel", "subject" or "message"
/// ("m3"). Throws UserError if the event's kind has no such field.
[[nodiscard]] std::string field_of(const trace::Event& event, std::string_view key,
                                   const trace::Tables& tables);

/// A kind of event, and values that its fields must have: "socket_sent taken=0".
class EventPattern {
public:
    /// Throws UserError for an unknown kind.
    explicit EventPattern(std::string_view text);

    [[nodiscard]] bool matches(const trace::Event& event, const trace::Tables& tables) const;

private:
    trace::EventKind kind_;
    std::vector<std::pair<std::string, std::string>> fields_;
};

}  // namespace highwater::course
