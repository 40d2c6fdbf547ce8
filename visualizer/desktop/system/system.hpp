#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "visualizer/text/terminal.hpp"

namespace highwater::desktop {

/// Provides Storage, Jobs, Shell, Network and InstalledFonts, for as long as it lives.
class System {
public:
    System();
    ~System();

private:
    struct Services;
    std::unique_ptr<Services> services_;
};

/// This program's course.json: beside it in a build tree, or in ../share/highwater once installed.
[[nodiscard]] std::filesystem::path course_file();

/// highwater's folder under $XDG_STATE_HOME, for settings and drafts. Empty if there is no home.
[[nodiscard]] std::string state_folder();

/// If standard output is a terminal, has its width, and colour unless NO_COLOR says otherwise.
[[nodiscard]] text::Terminal standard_terminal();

}  // namespace highwater::desktop
