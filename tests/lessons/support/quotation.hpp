#pragma once

#include <string_view>

namespace highwater::course {

/// Whether `file` holds `quotation`, in which a line "// ..." stands for any number of lines.
[[nodiscard]] bool is_quoted_from(std::string_view file, std::string_view quotation);

}  // namespace highwater::course
