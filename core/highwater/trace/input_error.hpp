#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "highwater/text/fact.hpp"

namespace highwater {

/// Internal: something that is said of one line of a user's file.
struct LineNote {
    std::size_t line = 0;
    text::Fact fact;

    [[nodiscard]] std::string text() const { return say(fact); }
    bool operator==(const LineNote&) const = default;
};

/// Something is wrong in a file that a user gave. what() reads "FILE:LINE: cause", with a line of
/// that form for each fault.
class InputError : public std::runtime_error {
public:
    InputError(const std::string& file, std::size_t line, const std::string& cause)
        : InputError(file, line, text::verbatim(cause)) {}

    // Internal: these keep the facts, for whoever words them otherwise.
    InputError(const std::string& file, std::size_t line, text::Fact cause)
        : InputError(file, std::vector<LineNote>{{line, std::move(cause)}}) {}

    /// REQUIRES: there is at least one fault.
    InputError(const std::string& file, std::vector<LineNote> faults)
        : std::runtime_error(listing(file, faults)), faults_(std::move(faults)) {}

    /// That of the first fault.
    [[nodiscard]] std::size_t line() const { return faults_.front().line; }
    [[nodiscard]] const std::vector<LineNote>& faults() const { return faults_; }

private:
    static std::string listing(const std::string& file, const std::vector<LineNote>& faults) {
        std::string text;
        for (const auto& [line, cause] : faults) {
            text.append(text.empty() ? "" : "\n").append(file).append(":");
            text.append(std::to_string(line)).append(": ").append(say(cause));
        }
        return text;
    }

    std::vector<LineNote> faults_;
};

}  // namespace highwater
