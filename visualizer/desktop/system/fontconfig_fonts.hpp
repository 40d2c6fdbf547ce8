#pragma once

#include <fontconfig/fontconfig.h>

#include <memory>

#include "visualizer/base/installed_fonts.hpp"

namespace highwater::desktop {

/// They are not looked for until they are needed.
class FontconfigFonts final : public InstalledFonts {
public:
    std::vector<Face> faces_with(char32_t character) override;

private:
    void look_for_fonts();

    std::unique_ptr<FcConfig, void (*)(FcConfig*)> config_{nullptr, FcConfigDestroy};
    std::unique_ptr<FcFontSet, void (*)(FcFontSet*)> best_first_{nullptr, FcFontSetDestroy};
};

}  // namespace highwater::desktop
