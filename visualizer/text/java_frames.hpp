#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "highwater/trace/trace.hpp"

// A JVM's frames are named as in a stack trace: "com.acme.Feed.publish(Feed.java:42)".
namespace highwater::text {

[[nodiscard]] bool is_java_frame(std::string_view frame);

/// Its frames are a JVM's.
[[nodiscard]] bool is_of_a_jvm(const trace::Tables& tables);

/// The JDK's or Netty's, as far as its name tells.
[[nodiscard]] bool is_library_frame(std::string_view frame);

/// "Feed.publish(Feed.java:42)". Any other frame stays as it is.
[[nodiscard]] std::string_view without_package(std::string_view frame);

/// From that frame outwards, and no more than anyone would read. Each is one_line().
[[nodiscard]] std::vector<std::string> frames_of(const trace::Tables& tables, std::uint32_t frame);

/// The first few, each followed by its caller.
[[nodiscard]] std::string few_calls(std::span<const std::string> frames);

/// The innermost frame that is in `function`, without its package. Empty if no JVM's frame is.
[[nodiscard]] std::string call_in(const std::vector<std::string>& frames,
                                  std::string_view function);

/// The innermost frame, and the innermost that is the service's own, which is in `function`.
[[nodiscard]] std::string calls_from_site(const std::vector<std::string>& frames,
                                          std::string_view function);

}  // namespace highwater::text
