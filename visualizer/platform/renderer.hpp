#pragma once

#include "visualizer/widgets/gui.hpp"

namespace highwater::platform {

/// Draws a Gui's frames with the current OpenGL context, which must outlive it.
class Renderer {
public:
    explicit Renderer(widgets::Gui& gui);
    ~Renderer();
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;

    /// Call it before each frame.
    void prepare(float scale);
    void render() const;

private:
    widgets::Gui& gui_;
    bool is_ready_ = false;
};

}  // namespace highwater::platform
