#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace highwater::feedback {

/// An error or a warning of the compiler's.
struct Remark {
    std::size_t line = 0;  ///< Of the learner's file, or the one there that led to it; 0 if none.
    bool is_in_source = false;
    std::string text;
};

/// A line of the learner's file, and the first group of a pattern that was found for it.
struct Sighting {
    std::size_t line = 0;
    std::string name;
};

/// The learner's file, as it was compiled.
class Source {
public:
    /// std::regex recurses once for each character.
    static constexpr std::size_t longest_to_match = 400;

    /// Throws UserError.
    explicit Source(const std::filesystem::path& file);

    [[nodiscard]] const std::filesystem::path& file() const { return file_; }
    [[nodiscard]] const std::string& text() const { return text_; }

    /// Each line without its comments and what its strings hold, cut to a length that is safe to
    /// give to std::regex. Advice rests on these alone.
    [[nodiscard]] const std::vector<std::string>& code() const { return code_; }
    /// Counting from 1. Empty if there is no such line.
    [[nodiscard]] std::string code_at(std::size_t line) const;
    /// Each place in the code that a regular expression matches.
    [[nodiscard]] std::vector<Sighting> find(const std::string& pattern) const;

    /// The first line that a tool's output cites, or 0.
    [[nodiscard]] std::size_t line_cited_in(std::string_view output) const;
    /// "\nLook at line 7 of reply.cpp:" and that line. Empty for 0.
    [[nodiscard]] std::string quote(std::size_t line) const;

    /// What the compiler's output says after each `label`, such as "error: ".
    [[nodiscard]] std::vector<Remark> remarks_in(std::string_view output,
                                                 std::string_view label) const;

private:
    std::filesystem::path file_;
    std::string text_;
    std::vector<std::string> code_;
};

}  // namespace highwater::feedback
