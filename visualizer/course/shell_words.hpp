#pragma once

#include <filesystem>
#include <string>
#include <string_view>

// For the commands that a learner is told to type.
namespace highwater::course {

/// Quoted, if a shell would split it or expand anything in it.
[[nodiscard]] std::string shell_word(std::string_view text);

/// A path as a shell takes it, from the current folder if it is below that.
[[nodiscard]] std::string for_shell(const std::filesystem::path& path);

/// This program as the user named it.
[[nodiscard]] std::string program_for_shell();

}  // namespace highwater::course
