#pragma once

#include "visualizer/widgets/ui.hpp"

namespace highwater::panels {

/// A dialog that lists every key. Returns false once it is dismissed.
[[nodiscard]] bool draw_keys_sheet(widgets::Ui& ui);

}  // namespace highwater::panels
