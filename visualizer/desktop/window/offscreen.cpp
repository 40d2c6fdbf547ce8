#include "visualizer/desktop/window/offscreen.hpp"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/gl.h>
#include <fmt/core.h>

#include <array>
#include <cstddef>
#include <stdexcept>

#include "visualizer/text/screen_words.hpp"

namespace highwater::desktop {

class Offscreen::Context {
public:
    Context(int width, int height) {
        require(eglInitialize(display_.get(), nullptr, nullptr) == EGL_TRUE &&
                eglBindAPI(EGL_OPENGL_API) == EGL_TRUE);
        const auto wanted = std::to_array<EGLint>(
            {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT, EGL_RED_SIZE,
             8, EGL_GREEN_SIZE, 8, EGL_BLUE_SIZE, 8, EGL_ALPHA_SIZE, 8, EGL_NONE});
        EGLConfig config = nullptr;
        EGLint found = 0;
        require(eglChooseConfig(display_.get(), wanted.data(), &config, 1, &found) == EGL_TRUE &&
                found == 1);
        const auto size = std::to_array<EGLint>({EGL_WIDTH, width, EGL_HEIGHT, height, EGL_NONE});
        EGLSurface surface = eglCreatePbufferSurface(display_.get(), config, size.data());
        EGLContext context = eglCreateContext(display_.get(), config, EGL_NO_CONTEXT, nullptr);
        require(surface != EGL_NO_SURFACE && context != EGL_NO_CONTEXT &&
                eglMakeCurrent(display_.get(), surface, surface, context) == EGL_TRUE);
    }

private:
    static void require(bool succeeded) {
        if (!succeeded) {
            throw std::runtime_error(words::no_egl(fmt::format("{:#x}", eglGetError())));
        }
    }

    /// Terminating the display frees its surface and context as well.
    static void close(EGLDisplay display) {
        eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglTerminate(display);
    }

    std::unique_ptr<void, void (*)(EGLDisplay)> display_{
        eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr), close};
};

Offscreen::Offscreen(int width, int height)
    : width_(width), height_(height), context_(std::make_unique<Context>(width, height)) {}

Offscreen::~Offscreen() = default;

void Offscreen::draw(float scale, layout::Theme theme, double seconds,
                     const std::function<void(widgets::Ui&)>& content) {
    // The room for glyphs doubles with each frame that it is too small for.
    int tries_left = 5;
    do {
        renderer_.prepare(scale);
        gui_.frame({.pixels = {static_cast<float>(width_), static_cast<float>(height_)},
                    .seconds = seconds,
                    .still = seconds == 0},
                   theme, content);
    } while (gui_.fonts().is_full() && --tries_left > 0);
}

Picture Offscreen::picture() const {
    renderer_.render();
    Picture picture{width_, height_,
                    std::vector<std::uint32_t>(static_cast<std::size_t>(width_) *
                                               static_cast<std::size_t>(height_))};
    for (int row = 0; row < height_; ++row) {  // OpenGL counts rows from the bottom.
        glReadPixels(0, height_ - 1 - row, width_, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                     picture.pixels.data() + std::ptrdiff_t{row} * width_);
    }
    return picture;
}

}  // namespace highwater::desktop
