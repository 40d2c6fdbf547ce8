#pragma once

#include <string>
#include <utility>
#include <vector>

#include "visualizer/base/service.hpp"

namespace highwater {

/// Fonts for the characters that the built-in ones lack.
class InstalledFonts {
public:
    using Face = std::pair<std::string, int>;  ///< A file, and an index within it.

    virtual ~InstalledFonts() = default;

    /// The best is first.
    [[nodiscard]] virtual std::vector<Face> faces_with(char32_t character) = 0;
};

}  // namespace highwater
