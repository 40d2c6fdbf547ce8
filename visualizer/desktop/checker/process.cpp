#include "visualizer/desktop/checker/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <thread>

#include "visualizer/base/strings.hpp"
#include "visualizer/desktop/system/descriptor.hpp"

namespace highwater::desktop {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

std::vector<char*> pointers_to(std::vector<std::string>& strings) {
    std::vector<char*> pointers;
    pointers.reserve(strings.size() + 1);
    for (std::string& text : strings) {
        pointers.push_back(text.data());
    }
    pointers.push_back(nullptr);
    return pointers;
}

std::vector<std::string> environment_with(const std::vector<std::string>& changes) {
    std::vector<std::string> result = changes;
    for (char** variable = environ; *variable != nullptr; ++variable) {
        const auto same_name = [&](const std::string& change) {
            return before(change, "=") == before(*variable, "=");
        };
        if (std::ranges::none_of(changes, same_name)) {
            result.emplace_back(*variable);
        }
    }
    return result;
}

/// Returns an errno, or zero.
int spawn(const Command& command, int output, pid_t& child) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
    if (!command.folder.empty()) {
        posix_spawn_file_actions_addchdir_np(&actions, command.folder.c_str());
    }
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);

    std::vector<std::string> arguments = command.arguments;
    std::vector<std::string> environment = environment_with(command.environment);
    const int error = posix_spawnp(&child, arguments.front().c_str(), &actions, &attributes,
                                   pointers_to(arguments).data(), pointers_to(environment).data());
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

void limit(pid_t child, const Command& command) {
    // The hard limit stays. AddressSanitizer reads it and writes it back as it starts, and dies if
    // we lower it in between.
    rlimit no_core_dump{};
    ::getrlimit(RLIMIT_CORE, &no_core_dump);
    no_core_dump.rlim_cur = 0;
    ::prlimit(child, RLIMIT_CORE, &no_core_dump, nullptr);
    if (command.cpu_time) {
        // SIGXCPU comes at the soft limit, and leaves the process time to say where it was.
        const auto seconds = static_cast<rlim_t>(command.cpu_time->count());
        const rlimit cpu{seconds, seconds + 3};
        ::prlimit(child, RLIMIT_CPU, &cpu, nullptr);
    }
    if (command.address_space_mib) {
        const rlimit memory{*command.address_space_mib << 20, *command.address_space_mib << 20};
        ::prlimit(child, RLIMIT_AS, &memory, nullptr);
    }
}

/// Leaves the child unreaped, so that its id still names its group and nobody else's.
bool has_ended(pid_t child) {
    siginfo_t info{};
    ::waitid(P_PID, static_cast<id_t>(child), &info, WEXITED | WNOHANG | WNOWAIT);
    return info.si_pid != 0;
}

enum class Pipe : std::uint8_t { gave_output, quiet, closed };

Pipe read_briefly(int pipe, const Command& command, std::string& output) {
    pollfd readable{.fd = pipe, .events = POLLIN};
    if (::poll(&readable, 1, 10) <= 0) {
        return Pipe::quiet;
    }
    std::array<char, 65'536> chunk{};
    const ssize_t size = ::read(pipe, chunk.data(), chunk.size());
    if (size <= 0) {
        return Pipe::closed;
    }
    const std::string_view text(chunk.data(), static_cast<std::size_t>(size));
    command.on_output(text);
    output += text;
    if (output.size() > max_output_bytes) {
        output.erase(max_output_bytes / 2, output.size() - max_output_bytes);
    }
    return Pipe::gave_output;
}

/// Says why it gave up on the child, unless the child ended by itself.
std::optional<Ending> watch(pid_t child, int pipe, const Command& command,
                            const std::stop_token& stop, std::string& output) {
    const auto deadline = Clock::now() + command.wall_time;
    while (!stop.stop_requested()) {
        const bool had_ended = has_ended(child);
        const Pipe state = read_briefly(pipe, command, output);
        if (had_ended && state != Pipe::gave_output) {
            return std::nullopt;
        }
        if (Clock::now() > deadline) {
            return Ending::timed_out;
        }
        if (state == Pipe::closed) {
            std::this_thread::sleep_for(1ms);
        }
    }
    return Ending::cancelled;
}

/// Asks before it kills: Ninja has children in groups of their own, which only it can end.
void ask_to_end(pid_t child, int pipe, const Command& command, std::string& output) {
    ::kill(-child, SIGTERM);
    const auto deadline = Clock::now() + 1s;
    while (read_briefly(pipe, command, output) != Pipe::closed && Clock::now() < deadline) {
    }
}

}  // namespace

Outcome run(const Command& command, const std::stop_token& stop) {
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0) {
        return {.code = errno};
    }
    const Descriptor pipe(ends[0]);
    pid_t child = 0;
    if (const int error = spawn(command, Descriptor(ends[1]).number(), child); error != 0) {
        return {.code = error};
    }
    limit(child, command);

    Outcome outcome;
    const auto gave_up = watch(child, pipe.number(), command, stop, outcome.output);
    if (gave_up) {
        ask_to_end(child, pipe.number(), command, outcome.output);
    }
    ::kill(-child, SIGKILL);
    int status = 0;
    while (::waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }

    outcome.code = WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status);
    const Ending natural = WIFEXITED(status) ? Ending::exited : Ending::signalled;
    const bool out_of_cpu = natural == Ending::signalled && outcome.code == SIGXCPU;
    outcome.ending = gave_up.value_or(out_of_cpu ? Ending::timed_out : natural);
    return outcome;
}

}  // namespace highwater::desktop
