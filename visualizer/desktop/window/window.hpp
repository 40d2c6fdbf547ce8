#pragma once

#include "visualizer/screens/app.hpp"

struct GLFWwindow;

namespace highwater::desktop {

/// The desktop, and the program's one window on it.
class Display {
public:
    Display() = default;
    ~Display();
    Display(const Display&) = delete;
    Display& operator=(const Display&) = delete;

    /// False if there is no display, or no OpenGL on it. The window stays hidden until run().
    [[nodiscard]] bool open_window(layout::Point size);

    /// Returns when the window is closed. REQUIRES: open_window() succeeded.
    void run(screens::App& app);

private:
    GLFWwindow* window_ = nullptr;
};

}  // namespace highwater::desktop
