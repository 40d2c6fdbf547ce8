#pragma once

#include <deque>
#include <string>
#include <variant>

#include "visualizer/widgets/ui.hpp"

struct GLFWwindow;

namespace highwater::desktop {

/// What the reader has done to a window, in order. ImGui looks at keys and buttons once a frame,
/// and would miss one that went down and up between two. So a frame gets one press, and the rest
/// wait.
class InputQueue {
public:
    /// With GLFW's codes.
    struct Key {
        int key = 0;
        int scancode = 0;
        int action = 0;
        int modifiers = 0;
    };
    struct Letter {
        unsigned code_point = 0;
    };
    using Input = std::variant<Key, Letter, widgets::Mouse>;

    void push(Input input) { waiting_.push_back(input); }
    [[nodiscard]] bool empty() const { return waiting_.empty(); }

    /// Sets the frame's key, letters and mouse, and gives ImGui the keys that edit.
    void feed(GLFWwindow* window, widgets::FrameInput& frame);
    /// As of the last input that was fed.
    [[nodiscard]] widgets::Mouse mouse() const { return mouse_; }

private:
    std::deque<Input> waiting_;
    widgets::Mouse mouse_;
};

}  // namespace highwater::desktop
