#pragma once

#include <string>

#include "visualizer/desktop/commands/exit_status.hpp"

namespace highwater::commands {

struct DiagnoseOptions {
    std::string file;
    std::string format = "text";
    std::string output;  ///< Empty for none.
    std::string netty;
};

ExitStatus run(const DiagnoseOptions& options);

}  // namespace highwater::commands
