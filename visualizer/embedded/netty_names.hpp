#pragma once

#include <string_view>

namespace highwater::embedded {

/// The method of Netty that a function of the port stands for, as the "// Netty:" comment over its
/// definition says: "ChannelOutboundBuffer.addFlush". Empty if there is no such comment.
[[nodiscard]] std::string_view netty_name_of(std::string_view function);

}  // namespace highwater::embedded
