#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "visualizer/base/service.hpp"

namespace highwater {

/// What started the program, and what opens web addresses for it.
class Shell {
public:
    virtual ~Shell() = default;

    /// As the user typed it.
    [[nodiscard]] virtual std::string program_name() = 0;
    [[nodiscard]] virtual std::optional<std::string> home_folder() = 0;

    /// False if there is nothing to open it with. What this starts outlives the program.
    [[nodiscard]] virtual bool browse(const std::string& url) = 0;
    /// Once for each address that could not be opened after all.
    [[nodiscard]] virtual std::optional<std::string> take_failure() = 0;
    /// Whether a failure may yet come; true only for a few seconds.
    [[nodiscard]] virtual bool may_fail() = 0;
};

// For the commands that a learner is told to type.

/// Quoted, if a shell would split it or expand anything in it.
[[nodiscard]] std::string shell_word(std::string_view text);

/// A path as a shell takes it, from the current folder if it is below that.
[[nodiscard]] std::string for_shell(const std::filesystem::path& path);

/// This program as the user named it.
[[nodiscard]] std::string program_for_shell();

}  // namespace highwater
