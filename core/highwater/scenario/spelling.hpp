#pragma once

#include <cstddef>
#include <span>
#include <string_view>

// Internal: all the ways to spell a word of the language. The grammar knows only the standard one.
// Every text here is made of plain letters.
namespace highwater::scenario {

/// How much of the start of `text` is a spelling of `word`; zero if none is.
[[nodiscard]] std::size_t length_of_word(std::string_view text, std::string_view word);

/// The same for any of some words, which have spaces between them.
[[nodiscard]] bool starts_with_any(std::string_view text, std::string_view words);

/// The choice that `word` is most likely a slip for; empty if none is near.
[[nodiscard]] std::string_view nearest_word(std::string_view word,
                                            std::span<const std::string_view> choices);

}  // namespace highwater::scenario
