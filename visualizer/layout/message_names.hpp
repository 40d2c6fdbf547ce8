#pragma once

#include <span>
#include <string>

#include "highwater/trace/event.hpp"

namespace highwater::layout {

/// "m2", "m2–m9", "m2, m4" or "7 messages": a range only if none is left out of it.
/// REQUIRES: there is at least one.
[[nodiscard]] std::string name_of_messages(std::span<const trace::Id> messages);

}  // namespace highwater::layout
