#include "visualizer/desktop/system/fontconfig_fonts.hpp"

namespace highwater::desktop {

std::vector<InstalledFonts::Face> FontconfigFonts::faces_with(char32_t character) {
    if (!config_) {
        look_for_fonts();
    }
    std::vector<Face> faces;
    for (int place = 0; best_first_ && place < best_first_->nfont; ++place) {
        const FcPattern* font = best_first_->fonts[place];
        FcCharSet* covered = nullptr;
        FcChar8* file = nullptr;
        if (FcPatternGetCharSet(font, FC_CHARSET, 0, &covered) == FcResultMatch &&
            FcCharSetHasChar(covered, character) == FcTrue &&
            FcPatternGetString(font, FC_FILE, 0, &file) == FcResultMatch) {
            Face& face = faces.emplace_back(reinterpret_cast<const char*>(file), 0);
            FcPatternGetInteger(font, FC_INDEX, 0, &face.second);
        }
    }
    return faces;
}

void FontconfigFonts::look_for_fonts() {
    config_.reset(FcInitLoadConfigAndFonts());
    const std::unique_ptr<FcPattern, void (*)(FcPattern*)> wanted(
        FcNameParse(reinterpret_cast<const FcChar8*>("sans-serif")), FcPatternDestroy);
    FcConfigSubstitute(config_.get(), wanted.get(), FcMatchPattern);
    FcDefaultSubstitute(wanted.get());
    FcResult ignored{};
    best_first_.reset(FcFontSort(config_.get(), wanted.get(), FcFalse, nullptr, &ignored));
}

}  // namespace highwater::desktop
