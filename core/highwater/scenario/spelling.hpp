#pragma once

#include <span>
#include <string>
#include <string_view>

// Internal: how a user's words appear in messages.
namespace highwater::scenario {

/// The choice that `word` is most likely a slip for; empty if none is near.
[[nodiscard]] std::string_view nearest_word(std::string_view word,
                                            std::span<const std::string_view> choices);

/// The word in quotes, cut short if it is long, and with all but printable ASCII escaped: it may
/// hold a terminal's control codes, or a character that only looks like the right one.
[[nodiscard]] std::string quote(std::string_view word);

}  // namespace highwater::scenario
