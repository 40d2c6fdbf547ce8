#pragma once

#include "visualizer/desktop/commands/show.hpp"
#include "visualizer/screens/app.hpp"

namespace highwater::commands {

/// The part of `show` that renders what the app has open as a PNG.
void save_picture(screens::App& app, const ShowOptions& options);

}  // namespace highwater::commands
