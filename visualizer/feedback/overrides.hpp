#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace highwater::feedback {

/// A method that a learner's handler may override.
struct Hook {
    std::string name;
    std::string declaration;  ///< As an override spells it, without that word.
};

/// Read from the port's headers under `root`, so that advice cannot fall behind them.
[[nodiscard]] std::vector<Hook> hooks_of_port(const std::filesystem::path& root);

/// The hook that a method of this name was meant to override: the same name, Java's spelling of
/// it, or one with a slip of the finger.
[[nodiscard]] std::optional<Hook> hook_meant_by(std::string_view name,
                                                const std::vector<Hook>& hooks);

/// The sentence for a method that should have overridden `hook`.
[[nodiscard]] std::string repair_of_override(std::string_view name, const Hook& hook);

/// "writeAndFlush" becomes "write_and_flush".
[[nodiscard]] std::string in_snake_case(std::string_view name);

}  // namespace highwater::feedback
