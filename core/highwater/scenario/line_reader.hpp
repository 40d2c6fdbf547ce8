#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace highwater::scenario {

/// Internal: the words of one line as people type them. It builds the line's clean form as they
/// are read, and each failure is an InputError that cites the line.
class LineReader {
public:
    using Words = std::initializer_list<std::string_view>;

    LineReader(std::string_view line, const std::string& file_name, std::size_t number);

    [[nodiscard]] bool at_end() const { return next_ == words_.size(); }
    /// The next word in lower case, or an empty one at the end.
    [[nodiscard]] std::string_view peek() const;

    /// Takes the next word if it is this one.
    bool accept(std::string_view word);
    /// Takes the next word, which must be one of `choices`. `what` names it for the user.
    std::string_view expect(std::string_view what, Words choices);

    /// A number from `least` to `most`, such as 65536, 65_536, 65,536 or 64KiB.
    std::int64_t number(std::string_view what, std::int64_t least, std::int64_t most);
    /// The same without units such as k.
    std::int64_t plain_number(std::string_view what, std::int64_t least, std::int64_t most);
    /// Numbers joined by plus signs.
    std::vector<std::int64_t> sum(std::string_view what, std::int64_t most);
    /// Takes a word such as m3 or x20 if there is one, and returns its number.
    std::optional<std::int64_t> accept_numbered(std::string_view prefix, std::string_view what,
                                                std::int64_t least, std::int64_t most);

    /// `could_follow` are the words that would still have been valid.
    void expect_end(Words could_follow = {}) const;

    [[noreturn]] void fail(const std::string& cause) const;
    /// Says that `what` was expected, and offers the one of `choices` that the next word is like.
    [[noreturn]] void fail_expecting(std::string_view what, Words choices) const;

    [[nodiscard]] const std::string& clean_text() const { return clean_; }
    [[nodiscard]] std::size_t line_number() const { return number_; }

private:
    [[nodiscard]] std::int64_t parse(std::string_view word, std::string_view what,
                                     std::int64_t least, std::int64_t most) const;
    void take_as(std::string_view clean_word);

    const std::string& file_name_;
    std::size_t number_;
    std::vector<std::string> words_;
    std::size_t next_ = 0;
    std::string clean_;
};

}  // namespace highwater::scenario
