#pragma once

#include <string>

// The values of options may be spelled as in a scenario. Each function gives the form that the
// argument parser reads.
namespace highwater::commands {

/// Bytes, or bytes a second. Throws a std::runtime_error with the cause.
[[nodiscard]] std::string clean_size(const std::string& typed);

/// Seconds, unless it has another unit. Throws a std::runtime_error with the cause.
[[nodiscard]] std::string clean_seconds(const std::string& typed);

/// These leave what they do not understand as it is, for the argument parser to refuse.
[[nodiscard]] std::string clean_count(const std::string& typed);
/// It gives the nearest model, and says so on standard error.
[[nodiscard]] std::string clean_release(const std::string& typed);

/// In lower case, and with ASCII for what only looks like it.
[[nodiscard]] std::string plain_letters(const std::string& typed);

}  // namespace highwater::commands
