#include "visualizer/base/shell.hpp"

#include <algorithm>
#include <cctype>

#include "visualizer/base/storage.hpp"

namespace highwater {

namespace fs = std::filesystem;

std::string shell_word(std::string_view text) {
    const auto is_safe = [](char letter) {
        return std::isalnum(static_cast<unsigned char>(letter)) != 0 ||
               std::string_view("/._-+").find(letter) != std::string_view::npos;
    };
    if (!text.empty() && std::ranges::all_of(text, is_safe)) {
        return std::string(text);
    }
    std::string word = "'";
    for (const char letter : text) {
        word += letter == '\'' ? std::string(R"('\'')") : std::string(1, letter);
    }
    return word + "'";
}

std::string for_shell(const fs::path& path) {
    const std::string relative = path.lexically_relative(use<Storage>().current_folder());
    const bool is_below =
        !relative.empty() && !relative.starts_with("..") && !relative.starts_with('-');
    return shell_word(is_below ? relative : path.string());
}

std::string program_for_shell() { return shell_word(use<Shell>().program_name()); }

}  // namespace highwater
