#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>

namespace highwater {

/// Something is wrong in a file that a user gave. what() reads "FILE:LINE: cause".
class InputError : public std::runtime_error {
public:
    InputError(const std::string& file, std::size_t line, const std::string& cause)
        : std::runtime_error(file + ":" + std::to_string(line) + ": " + cause), line_(line) {}

    [[nodiscard]] std::size_t line() const { return line_; }

private:
    std::size_t line_;
};

}  // namespace highwater
