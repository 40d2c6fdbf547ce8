#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <stdexcept>
#include <type_traits>

#include "highwater/text/fact.hpp"

// Internal: a sentence is declared whole, with a name for each of its arguments.
//
//     constexpr Sentence<"name", "size"> copied = "{name} is copied, all
//     {size:byte|bytes}."; words::copied("m3", 1500)    // "m3 is copied, all 1,500 bytes."
//
//     {name}             the value as it is
//     {size:,}           a number, in groups of three digits
//     {size:byte|bytes}  the same, and then the noun for one or for any other number
//     {deeds:, | and }   a list, with what goes between its items and before the last
//
// Any other brace is only a brace. The holes may come in any order, or twice.
namespace highwater::text {

/// The name of the hole that `rest` starts with; empty if it starts with none.
[[nodiscard]] constexpr std::string_view hole_at(std::string_view rest) {
    const std::size_t end = rest.find_first_not_of("abcdefghijklmnopqrstuvwxyz_", 1);
    const bool is_hole =
        rest.starts_with('{') && end != rest.npos && (rest[end] == '}' || rest[end] == ':');
    return is_hole ? rest.substr(1, end - 1) : std::string_view();
}

template <std::size_t Size>
struct ArgumentName {
    consteval ArgumentName(const char (&name)[Size]) { std::copy_n(name, Size, letters.data()); }

    std::array<char, Size> letters{};
};

template <ArgumentName>
using ValueOf = const Value&;

/// A hole that is not one of `Names` does not compile, nor does a call with too few or too many.
template <ArgumentName... Names>
class Sentence {
public:
    consteval Sentence(const char* pattern) : pattern_(pattern) {
        for (std::size_t at = 0; (at = pattern_.find('{', at)) != pattern_.npos; ++at) {
            const std::string_view hole = hole_at(pattern_.substr(at));
            if (!hole.empty() && ((hole != Names.letters.data()) && ...)) {
                throw std::logic_error("undeclared argument");
            }
        }
    }

    [[nodiscard]] Fact fact(ValueOf<Names>... values) const {
        return {pattern_, {Names.letters.data()...}, {&values...}};
    }

    [[nodiscard]] std::string operator()(ValueOf<Names>... values) const {
        return say(fact(values...));
    }

private:
    std::string_view pattern_;
};

/// For a sentence that stands in text/ beside the code that chooses it.
template <ArgumentName... Names>
[[nodiscard]] std::string say(std::type_identity_t<Sentence<Names...>> sentence,
                              ValueOf<Names>... values) {
    return sentence(values...);
}

namespace words {

constexpr Sentence<"first", "second"> two_sentences = "{first} {second}";

}  // namespace words
}  // namespace highwater::text

namespace highwater {
namespace words = text::words;
}  // namespace highwater
