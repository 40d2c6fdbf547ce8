#pragma once

#include <optional>

#include "visualizer/embedded/gallery.hpp"
#include "visualizer/widgets/flow.hpp"
#include "visualizer/widgets/ui.hpp"

namespace highwater::panels {

/// A card for each of the gallery's scenarios. Returns the one that was pressed.
[[nodiscard]] std::optional<embedded::Exhibit> draw_gallery(widgets::Ui& ui, widgets::Flow& flow);

/// The same over the screen. Returns false once it is closed.
[[nodiscard]] bool draw_gallery_dialog(widgets::Ui& ui, std::optional<embedded::Exhibit>& chosen);

}  // namespace highwater::panels
