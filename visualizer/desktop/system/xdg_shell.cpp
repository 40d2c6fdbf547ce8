#include "visualizer/desktop/system/xdg_shell.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <utility>

namespace highwater::desktop {

std::string XdgShell::program_name() { return program_invocation_name; }

std::optional<std::string> XdgShell::home_folder() {
    const char* home = std::getenv("HOME");
    return home != nullptr ? std::optional<std::string>(home) : std::nullopt;
}

// Not run(), which ends all that its command has started.
bool XdgShell::browse(const std::string& url) {
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        posix_spawn_file_actions_addopen(&streams, stream, "/dev/null", O_RDWR, 0);
    }
    posix_spawn_file_actions_addclosefrom_np(&streams, STDERR_FILENO + 1);
    posix_spawnattr_t own_session;
    posix_spawnattr_init(&own_session);
    posix_spawnattr_setflags(&own_session, POSIX_SPAWN_SETSID);

    std::string program = "xdg-open";
    Launch launch{.url = url, .time = std::chrono::steady_clock::now()};
    const std::array<char*, 3> arguments{program.data(), launch.url.data(), nullptr};
    const int error = posix_spawnp(&launch.process, program.c_str(), &streams, &own_session,
                                   arguments.data(), environ);
    posix_spawnattr_destroy(&own_session);
    posix_spawn_file_actions_destroy(&streams);
    if (error == 0) {
        launches_.push_back(std::move(launch));
    }
    return error == 0;
}

std::optional<std::string> XdgShell::take_failure() {
    for (auto launch = launches_.begin(); launch != launches_.end();) {
        int status = 0;
        if (::waitpid(launch->process, &status, WNOHANG) == 0) {
            ++launch;
            continue;
        }
        std::string url = std::move(launch->url);
        launch = launches_.erase(launch);
        if (WIFEXITED(status) && WEXITSTATUS(status) != 0) {
            return url;
        }
    }
    return std::nullopt;
}

bool XdgShell::may_fail() {
    return !launches_.empty() &&
           std::chrono::steady_clock::now() - launches_.back().time < std::chrono::seconds(3);
}

}  // namespace highwater::desktop
