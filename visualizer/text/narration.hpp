#pragma once

#include <string>
#include <string_view>

#include "highwater/text/fact.hpp"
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

/// The handler's method: "write", "channelWritabilityChanged".
[[nodiscard]] std::string_view operation_name(trace::Operation operation);

[[nodiscard]] Words form_name(trace::MessageForm form);

}  // namespace highwater::text
