#pragma once

#include <functional>
#include <memory>

#include "visualizer/widgets/ui.hpp"

struct ImDrawData;
struct ImGuiContext;

namespace highwater::widgets {

/// Owns the ImGui context, and turns a function that draws into triangles. It needs neither a
/// window nor OpenGL. At most one may exist at a time.
class Gui {
public:
    Gui();

    /// Returns whether the fonts were rendered again, so that their texture must be replaced.
    bool set_scale(float scale);
    [[nodiscard]] const Fonts& fonts() const { return fonts_; }

    /// Returns whether another frame should follow even if there is no input.
    /// REQUIRES: set_scale() has been called.
    bool frame(const FrameInput& input, layout::Theme theme, const std::function<void(Ui&)>& draw);

    [[nodiscard]] ImDrawData& triangles() const;

private:
    void show_hint(Ui& ui);

    std::unique_ptr<ImGuiContext, void (*)(ImGuiContext*)> context_;
    Fonts fonts_;
    float scale_ = 0;
    double seconds_at_rest_ = 0;
};

}  // namespace highwater::widgets
