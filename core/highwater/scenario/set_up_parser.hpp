#pragma once

#include <string_view>

#include "highwater/scenario/line_reader.hpp"
#include "highwater/scenario/scenario.hpp"

// Internal: the grammar of the set-up lines.
namespace highwater::scenario {

[[nodiscard]] LineReader::Choices set_up_words();

/// Takes the word that a set-up line begins with. If this is no such line, it takes nothing and
/// returns an empty word.
[[nodiscard]] std::string_view take_set_up_word(LineReader& line);

/// Reads the rest of the line that began with `word`.
void parse_setting(std::string_view word, LineReader& line, Scenario& scenario);

}  // namespace highwater::scenario
