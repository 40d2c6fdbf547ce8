#pragma once

#include <string>

#include "visualizer/desktop/commands/exit_status.hpp"
#include "visualizer/desktop/commands/source.hpp"

namespace highwater::commands {

struct DiagnoseOptions {
    Source source;
    std::string format = "text";
    std::string output;  ///< Empty for none.
};

ExitStatus run(const DiagnoseOptions& options);

}  // namespace highwater::commands
