#pragma once

#include <string_view>

namespace highwater::text {

/// The words of a slider: its label, and the hint that says what it does.
struct Control {
    std::string_view name;
    std::string_view meaning;
};

}  // namespace highwater::text
