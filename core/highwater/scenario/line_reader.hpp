#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "highwater/scenario/quantity.hpp"
#include "highwater/text/scenario_advice.hpp"

namespace highwater::scenario {

using text::Advice;
using text::Fact;
namespace advice = text::advice;

/// Internal: the words and numbers of one statement, in any spelling and with any punctuation
/// between them. It builds the statement's standard spelling as they are read, and each failure is
/// an InputError that cites the line and quotes what was typed.
class LineReader {
public:
    /// Words of the language, in braces or in a vector.
    struct Choices : std::span<const std::string_view> {
        using span::span;
        Choices(std::initializer_list<std::string_view> list) : span(list.begin(), list.size()) {}
    };

    struct Range {
        std::int64_t least;
        std::int64_t most;
        Measure measure = Measure::size;
        bool is_first_of_two = false;  ///< So a comma may end it.
        bool is_rate = false;          ///< So "/s" may end it.
    };

    /// `typed` and `file_name` must outlive it.
    LineReader(std::string_view typed, const std::string& file_name, std::size_t number);

    [[nodiscard]] bool at_end() const { return at_ == plain_.size(); }
    /// What is left, in plain letters.
    [[nodiscard]] std::string_view rest() const { return std::string_view(plain_).substr(at_); }
    /// The next word in plain letters, or an empty one at the end.
    [[nodiscard]] std::string_view peek() const;
    [[nodiscard]] bool sees(std::string_view word) const;
    /// The longest of `choices` that comes next; empty if none does.
    [[nodiscard]] std::string_view sees_any(Choices choices) const;
    [[nodiscard]] bool sees_number() const;

    /// Takes this word if it comes next, and leaves it out of the standard spelling.
    bool skip(std::string_view word);
    /// Takes so many plain letters, and the punctuation after them.
    void skip_letters(std::size_t count);
    /// Adds a word to the standard spelling.
    void echo(std::string_view word);
    /// Takes and echoes this word if it comes next.
    bool accept(std::string_view word);
    /// The same for one of `choices`, which must come next. `what` names it for the user.
    std::string_view expect(const Fact& what, Choices choices, std::span<const Advice> advice = {});

    /// Takes a number, and leaves it out of the standard spelling.
    Quantity quantity(const Fact& what, const Range& range);
    /// Takes and echoes a number.
    std::int64_t number(const Fact& what, const Range& range);
    /// Takes a word such as m3 or app-2 if there is one, and returns its number. Echoes nothing.
    std::optional<std::int64_t> numbered(std::string_view word, const Fact& what,
                                         const Range& range);

    /// `could_follow` are the words that would still have been valid.
    void expect_end(Choices could_follow = {}) const;

    [[noreturn]] void fail(const Fact& cause) const;
    /// Says that `what` was expected, with the advice or the choice that fits the next word.
    [[noreturn]] void fail_expecting(const Fact& what, Choices choices = {},
                                     std::span<const Advice> advice = {}) const;

    /// How many plain letters have been taken.
    [[nodiscard]] std::size_t place() const { return at_; }
    /// What was typed from an earlier place up to here, in quotes.
    [[nodiscard]] std::string quoted_since(std::size_t place) const;
    [[nodiscard]] std::string quoted_word() const;

    [[nodiscard]] const std::string& clean_text() const { return clean_; }
    [[nodiscard]] std::size_t line_number() const { return number_; }

private:
    [[nodiscard]] std::string_view typed_between(std::size_t first, std::size_t end) const;
    /// `fault`, with the advice or the choice that fits the next word if there is any.
    [[nodiscard]] Fact with_help(const Fact& fault, Choices choices,
                                 std::span<const Advice> advice) const;
    [[noreturn]] void fail_at_number(const Fact& what, const Range& range,
                                     std::size_t understood) const;

    const std::string& file_name_;
    std::size_t number_;
    std::string_view typed_;
    std::string plain_;                 // With no two spaces in a row.
    std::vector<std::size_t> origins_;  // Where in `typed_` each plain letter starts, and the end.
    std::size_t at_ = 0;
    int open_parentheses_ = 0;
    std::string clean_;
};

/// For a table with a row for each word: the words, and the row of one. REQUIRES: there is one.
[[nodiscard]] std::vector<std::string_view> words_in(const auto& table) {
    std::vector<std::string_view> all(table.size());
    std::ranges::transform(table, all.begin(), [](const auto& row) { return row.word; });
    return all;
}
[[nodiscard]] const auto& row_of(std::string_view word, const auto& table) {
    return *std::ranges::find(table, word, [](const auto& row) { return row.word; });
}

}  // namespace highwater::scenario
