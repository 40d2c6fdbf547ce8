// No part of the journey: it only serves the trace.

#pragma once

#include <string_view>

#include "highwater/channel/channel_handler.hpp"

// Internal: a handler is added within a frame that names its class, so that the viewer can find the
// handler's methods in the source.
namespace highwater {

inline constexpr std::string_view class_frame_prefix = "class ";

/// As in "class HeadHandler". One class always gives one address, as a trace::Frame requires.
[[nodiscard]] const char* class_frame_of(const ChannelHandler& handler);

}  // namespace highwater
