#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace highwater::embedded {

/// The statements of a C++ file, and which lie within which. It goes by punctuation alone, and any
/// text is safe to give to it.
class Outline {
public:
    /// A statement, or the head of a block, or its closing brace.
    struct Statement {
        std::size_t line = 0;  ///< Its first, from 1.
        std::string code;      ///< On one line, without comments and what its strings hold.
        std::optional<std::size_t> parent;  ///< The index of the head of its block.

        [[nodiscard]] bool opens_block() const { return code.ends_with('{'); }
        /// The word before its first parenthesis, with any class: "Channel::flush".
        [[nodiscard]] std::string_view name() const;
        /// Whether `word` is there, and is not the end of a longer word.
        [[nodiscard]] bool mentions(std::string_view word) const;
    };

    explicit Outline(std::string_view source);

    [[nodiscard]] const std::vector<Statement>& statements() const { return statements_; }
    [[nodiscard]] const Statement* parent_of(const Statement& statement) const;

    // Each of these gives null if there is none.

    /// The last that starts on this line or before it.
    [[nodiscard]] const Statement* at(std::size_t line) const;
    /// The head of the function that a statement is in, or is. A lambda does not count as one.
    [[nodiscard]] const Statement* function_of(const Statement& statement) const;
    [[nodiscard]] const Statement* find_class(std::string_view name) const;
    /// The head of a function that has a body. Takes "flush" or "Channel::flush".
    [[nodiscard]] const Statement* find_function(std::string_view name) const;

    /// Of the function that a statement is in, with its class. Empty if it is in none.
    [[nodiscard]] std::string function_name_of(const Statement& statement) const;

private:
    std::vector<Statement> statements_;
};

/// "Channel::flush" becomes "flush".
[[nodiscard]] std::string_view unqualified(std::string_view name);

}  // namespace highwater::embedded
