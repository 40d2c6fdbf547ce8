#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "highwater/trace/event.hpp"
#include "highwater/trace/snapshot.hpp"
#include "visualizer/text/names.hpp"

namespace highwater::text {

/// What an event did and why that matters, with its real numbers. `after` has the event folded in.
[[nodiscard]] std::string narrate(const trace::Event& event, const trace::Snapshot& after,
                                  const Names& names);

/// An event as one row of a list.
struct Brief {
    std::string words;
    std::string figure;  ///< The number that it is about, if any.
};

[[nodiscard]] Brief brief(const trace::Event& event, const Names& names);

/// The handler method for a trace::Operation: "write", "channelWritabilityChanged".
[[nodiscard]] std::string_view operation_name(std::int64_t operation);

/// A trace::MessageForm: "direct buffer".
[[nodiscard]] std::string_view form_name(trace::MessageForm form);

}  // namespace highwater::text
