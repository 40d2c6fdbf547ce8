#pragma once

#include <sys/types.h>

#include <chrono>
#include <vector>

#include "visualizer/base/shell.hpp"

namespace highwater::desktop {

/// Hands web addresses to xdg-open, which can run for as long as the browser does.
class XdgShell final : public Shell {
public:
    std::string program_name() override;
    std::optional<std::string> home_folder() override;
    bool browse(const std::string& url) override;
    std::optional<std::string> take_failure() override;
    bool may_fail() override;

private:
    struct Launch {
        pid_t process = 0;
        std::string url;
        std::chrono::steady_clock::time_point time;
    };

    std::vector<Launch> launches_;
};

}  // namespace highwater::desktop
