#pragma once

#include <string_view>
#include <vector>

namespace highwater::embedded {

/// A short scenario that sets one rule of the diagnosis off.
struct Exhibit {
    std::string_view rule;
    std::string_view description;  ///< The comment that it starts with.
    std::string_view body;         ///< The lines after that.
    std::string_view file;
};

/// In the order of the rules' names.
[[nodiscard]] std::vector<Exhibit> gallery();

}  // namespace highwater::embedded
