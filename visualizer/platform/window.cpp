#include "visualizer/platform/window.hpp"

#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>

#include <algorithm>
#include <array>
#include <deque>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "visualizer/platform/renderer.hpp"
#include "visualizer/text/screen_words.hpp"

namespace highwater::platform {
namespace {

/// The name that text/keys.hpp has for a key that types nothing. Empty if it has none.
std::string name_of(int key, int scancode, int modifiers) {
    static constexpr auto names = std::to_array<std::pair<int, std::string_view>>({
        {GLFW_KEY_LEFT, "Left"},
        {GLFW_KEY_RIGHT, "Right"},
        {GLFW_KEY_UP, "Up"},
        {GLFW_KEY_DOWN, "Down"},
        {GLFW_KEY_HOME, "Home"},
        {GLFW_KEY_END, "End"},
        {GLFW_KEY_PAGE_UP, "PageUp"},
        {GLFW_KEY_PAGE_DOWN, "PageDown"},
        {GLFW_KEY_TAB, "Tab"},
        {GLFW_KEY_ESCAPE, "Escape"},
        {GLFW_KEY_SPACE, "Space"},
    });
    const bool control = (modifiers & GLFW_MOD_CONTROL) != 0;
    const std::string prefix = control                             ? "Ctrl+"
                               : (modifiers & GLFW_MOD_SHIFT) != 0 ? "Shift+"
                                                                   : "";
    if (const auto* named = std::ranges::find(names, key, &decltype(names)::value_type::first);
        named != names.end()) {
        return prefix + std::string(named->second);
    }
    // By the letter on the key, wherever the keyboard's layout puts that.
    const char* letter = control ? glfwGetKeyName(key, scancode) : nullptr;
    return letter == nullptr
               ? ""
               : prefix +
                     static_cast<char>(
                         *letter == '+' ? '=' : std::toupper(static_cast<unsigned char>(*letter)));
}

class Window {
public:
    Window(GLFWwindow* window, screens::App& app) : window_(window), app_(app) {
        glfwSwapInterval(1);
        glfwSetWindowSizeLimits(window, 640, 360, GLFW_DONT_CARE, GLFW_DONT_CARE);
        ImGui_ImplGlfw_InitForOpenGL(window, true);
        ImGuiIO& io = ImGui::GetIO();
        io.KeyMap[ImGuiKey_Escape] = io.KeyMap[ImGuiKey_Tab] = -1;  // These two are the app's.
        listen();
    }
    ~Window() { ImGui_ImplGlfw_Shutdown(); }
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    void run() {
        while (glfwWindowShouldClose(window_) == GLFW_FALSE && !app_.wants_to_quit()) {
            if (frames_owed_ == 0) {
                glfwWaitEvents();
                last_frame_ = glfwGetTime() - shortest_frame;
                continue;
            }
            // Without a real display to wait for, frames would come as fast as the CPU allows.
            glfwWaitEventsTimeout(std::max(last_frame_ + shortest_frame - glfwGetTime(), 1e-4));
            --frames_owed_;
            draw();
        }
    }

private:
    static constexpr double shortest_frame = 1.0 / 60;

    /// A frame takes the input, and what it changed may take two more to settle.
    static Window& woken(GLFWwindow* window) {
        Window& self = *static_cast<Window*>(glfwGetWindowUserPointer(window));
        self.frames_owed_ = 3;
        return self;
    }

    void listen() {
        glfwSetWindowUserPointer(window_, this);
        glfwSetKeyCallback(
            window_, [](GLFWwindow* window, int key, int scancode, int action, int modifiers) {
                woken(window).input_.push_back(
                    {.key = key,
                     .scancode = scancode,
                     .action = action,
                     .modifiers = modifiers,
                     .name = action == GLFW_RELEASE ? "" : name_of(key, scancode, modifiers)});
            });
        glfwSetCharCallback(window_, [](GLFWwindow* window, unsigned letter) {
            const bool is_plain = letter > ' ' && letter < 0x7F;
            woken(window).input_.push_back(
                {.letter = letter, .name = is_plain ? std::string{static_cast<char>(letter)} : ""});
        });
        glfwSetDropCallback(window_, [](GLFWwindow* window, int count, const char** files) {
            woken(window).dropped_ = count > 0 ? files[0] : "";
        });
        glfwSetMouseButtonCallback(window_, [](GLFWwindow* window, int button, int action,
                                               int modifiers) {
            ImGui_ImplGlfw_MouseButtonCallback(woken(window).window_, button, action, modifiers);
        });
        glfwSetScrollCallback(window_, [](GLFWwindow* window, double x, double y) {
            ImGui_ImplGlfw_ScrollCallback(woken(window).window_, x, y);
        });
        glfwSetCursorEnterCallback(window_, [](GLFWwindow* window, int entered) {
            ImGui_ImplGlfw_CursorEnterCallback(woken(window).window_, entered);
        });
        glfwSetCursorPosCallback(window_,
                                 [](GLFWwindow* window, double, double) { woken(window); });
        glfwSetFramebufferSizeCallback(window_,
                                       [](GLFWwindow* window, int, int) { woken(window); });
        glfwSetWindowContentScaleCallback(window_,
                                          [](GLFWwindow* window, float, float) { woken(window); });
        glfwSetWindowRefreshCallback(window_, [](GLFWwindow* window) { woken(window); });
    }

    /// ImGui 1.86 looks at keys once a frame, and would miss one that went down and up between
    /// two. So a frame gets one press, and the rest wait. Returns the name of that press.
    std::string feed_keys() {
        for (bool pressed = false; !input_.empty();) {
            if (pressed && input_.front().letter == 0) {
                break;
            }
            const KeyInput next = std::move(input_.front());
            input_.pop_front();
            if (next.letter != 0) {
                ImGui_ImplGlfw_CharCallback(window_, next.letter);
            } else {
                ImGui_ImplGlfw_KeyCallback(window_, next.key, next.scancode, next.action,
                                           next.modifiers);
                pressed = next.action != GLFW_RELEASE;
            }
            if (!next.name.empty()) {
                return next.name;
            }
        }
        return "";
    }

    void draw() {
        int width = 0;
        int height = 0;
        glfwGetFramebufferSize(window_, &width, &height);
        float display_scale = 1;
        glfwGetWindowContentScale(window_, &display_scale, nullptr);
        const double now = glfwGetTime();
        const widgets::FrameInput input{
            .pixels = {static_cast<float>(std::max(width, 1)),
                       static_cast<float>(std::max(height, 1))},
            .seconds = std::min(now - std::exchange(last_frame_, now), 0.25),
            .key = feed_keys(),
            .dropped_file = std::exchange(dropped_, {})};
        app_.settings().window = {input.pixels.x / display_scale, input.pixels.y / display_scale};

        renderer_.prepare(app_.scale_for(input.pixels, display_scale));
        ImGui_ImplGlfw_NewFrame();
        if (ImGuiIO& io = ImGui::GetIO(); ImGui::IsMousePosValid()) {
            io.MousePos = {io.MousePos.x * io.DisplayFramebufferScale.x,
                           io.MousePos.y * io.DisplayFramebufferScale.y};
        }
        const bool is_moving =
            gui_.frame(input, app_.settings().theme, [this](widgets::Ui& ui) { app_.draw(ui); });
        if (is_moving || !input.key.empty() || !input_.empty()) {
            woken(window_);
        }
        renderer_.render();
        glfwSwapBuffers(window_);
    }

    /// A key going down or up, or else a letter that was typed.
    struct KeyInput {
        int key = 0;
        int scancode = 0;
        int action = 0;
        int modifiers = 0;
        unsigned letter = 0;
        std::string name;
    };

    GLFWwindow* window_;
    screens::App& app_;
    widgets::Gui gui_;
    Renderer renderer_{gui_};
    std::deque<KeyInput> input_;
    std::string dropped_;
    int frames_owed_ = 3;
    double last_frame_ = glfwGetTime();
};

}  // namespace

Display::~Display() { glfwTerminate(); }

bool Display::open_window(layout::Point size) {
    if (glfwInit() != GLFW_TRUE) {
        return false;
    }
    if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
        float scale = 1;
        int width = 0;
        int height = 0;
        glfwGetMonitorContentScale(monitor, &scale, nullptr);
        glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &width, &height);
        size = {std::min(size.x, static_cast<float>(width) / scale),
                std::min(size.y, static_cast<float>(height) / scale)};
    }
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    window_ = glfwCreateWindow(static_cast<int>(size.x), static_cast<int>(size.y),
                               std::string(text::words::program).c_str(), nullptr, nullptr);
    return window_ != nullptr;
}

void Display::run(screens::App& app) {
    glfwMakeContextCurrent(window_);
    glfwShowWindow(window_);
    Window(window_, app).run();
}

}  // namespace highwater::platform
