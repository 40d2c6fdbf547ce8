#pragma once

#include <cstdint>

namespace highwater::commands {

/// A command that meets bad input throws a std::runtime_error, such as InputError, whose what() is
/// fit to show; main reports it and exits with bad_input.
enum class ExitStatus : std::uint8_t { ok = 0, check_failed = 1, bad_input = 2 };

}  // namespace highwater::commands
