#include "visualizer/desktop/jvm/agent.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <stdexcept>
#include <system_error>
#include <thread>

#include "visualizer/course/installation.hpp"
#include "visualizer/desktop/checker/kit.hpp"
#include "visualizer/desktop/checker/process.hpp"
#include "visualizer/desktop/jvm/target.hpp"
#include "visualizer/desktop/system/deferred_signals.hpp"
#include "visualizer/desktop/system/descriptor.hpp"
#include "visualizer/desktop/system/system.hpp"
#include "visualizer/text/jvm_words.hpp"

namespace highwater::desktop {
namespace {

namespace fs = std::filesystem;

/// A folder in the target's /tmp, with the jar for it to read and a file for it to write. The
/// folder stays ours, so the target cannot put anything else in that file's place.
class Exchange {
public:
    Exchange(const Target& target, const fs::path& jar)
        : tmp_(::open(target.tmp.c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC)) {
        // By a descriptor, which still leads there if the target ends.
        std::string name = fmt::format("/proc/self/fd/{}/highwater-XXXXXX", tmp_.number());
        if (::mkdtemp(name.data()) == nullptr) {
            throw std::runtime_error(
                words::jvm::no_room(target.id, std::generic_category().message(errno)));
        }
        folder_ = name;
        try {
            fs::copy_file(jar, folder_ / "agent.jar");
            fs::permissions(folder_ / "agent.jar", fs::perms(0444));
            std::ofstream(trace()).close();
            fs::permissions(trace(), fs::perms(0600));
            if (::chown(trace().c_str(), target.user, static_cast<gid_t>(-1)) != 0) {
                throw std::system_error(errno, std::generic_category());
            }
            fs::permissions(folder_, fs::perms(0711));
        } catch (const std::system_error& error) {
            remove();
            throw std::runtime_error(words::jvm::no_room(target.id, error.code().message()));
        }
    }

    Exchange(const Exchange&) = delete;
    Exchange& operator=(const Exchange&) = delete;
    ~Exchange() { remove(); }

    [[nodiscard]] fs::path trace() const { return folder_ / "out.hwtrace"; }
    /// What the target calls a file in here.
    [[nodiscard]] std::string inside(std::string_view file) const {
        return fs::path("/tmp") / folder_.filename() / file;
    }

private:
    void remove() const {
        std::error_code ignored;
        fs::remove_all(folder_, ignored);
    }

    Descriptor tmp_;
    fs::path folder_;
};

/// One that has ended has no root, even while its parent has yet to hear of that.
bool is_alive(const Target& target) {
    using namespace std::chrono_literals;
    std::this_thread::sleep_for(200ms);  // Its socket closes before it is quite gone.
    return status_of(target.tmp).exists();
}

/// The agent does its work before it answers.
void load_agent(const Target& target, const fs::path& jar, const Exchange& exchange,
                const std::string& options, double seconds) {
    using namespace std::chrono_literals;
    const Command command{
        .arguments = {"jattach", target.id, "load", "instrument", "false",
                      fmt::format("{}={},out={}", exchange.inside("agent.jar"), options,
                                  exchange.inside(exchange.trace().filename().string()))},
        .wall_time = 90s + std::chrono::seconds(static_cast<int>(seconds))};
    const Outcome outcome =
        until_a_signal([&](const std::stop_token& stop) { return run(command, stop); });
    if (outcome.ending == Ending::not_started) {
        throw std::runtime_error(words::jvm::needs_jattach(jar.string()));
    }
    if (outcome.ending == Ending::timed_out || outcome.ending == Ending::cancelled) {
        throw std::runtime_error(outcome.ending == Ending::timed_out
                                     ? words::jvm::no_answer(target.id)
                                     : std::string(words::jvm::interrupted));
    }
    if (!outcome.succeeded() && !is_alive(target)) {
        throw std::runtime_error(words::jvm::has_ended(target.id));
    }
    std::string first_line;
    std::getline(std::ifstream(exchange.trace()), first_line);
    if (!first_line.starts_with('{')) {
        throw std::runtime_error(first_line.empty()
                                     ? words::jvm::attach_failed(target.id, outcome.output)
                                     : words::jvm::agent_says(target.id, first_line));
    }
}

}  // namespace

fs::path agent_jar() {
    const auto installation = course::Installation::load(course_file());
    fs::path jar = installation.kit / "highwater-agent.jar";
    // The service's user may run a checkout that is someone else's.
    const bool is_built = status_of(jar).exists();
    if (!installation.build_kit.empty() &&
        (!is_built || ::access(installation.kit.c_str(), W_OK) == 0)) {
        if (!is_built) {
            std::cerr << words::jvm::building_jar << '\n';
        }
        if (const Outcome outcome = run(kit_build(installation, "agent_jar"));
            !outcome.succeeded()) {
            throw std::runtime_error(words::jvm::jar_does_not_build(outcome.output));
        }
    }
    if (!status_of(jar).is_file()) {
        throw std::runtime_error(words::jvm::jar_is_missing(jar.string()));
    }
    return jar;
}

playback::Recording visit_jvm(const std::string& process_id, const Visit& visit) {
    const bool records = visit.purpose == Visit::Purpose::record;
    // A peer counts as stalled after five seconds.
    const double seconds = visit.seconds > 0 ? visit.seconds : records ? 2 : 6;
    std::string options = fmt::format("{},seconds={:.3f}", records ? "record" : "sample", seconds);
    for (const std::string& channel : visit.channels) {
        options += ",channel=" + channel;
    }
    const DeferredSignals until_all_is_cleared_away;
    static_cast<void>(ready_jvm(process_id));
    const fs::path jar = agent_jar();
    // Again, since the build may have taken long enough for another process to get the number.
    const Target target = ready_jvm(process_id);
    const Exchange exchange(target, jar);
    std::cerr << (records ? words::jvm::recording : words::jvm::sampling)(
                     process_id, fmt::format("{}", seconds))
              << '\n';
    load_agent(target, jar, exchange, options, seconds);

    playback::InputFile file(exchange.trace());
    std::vector<LineNote> none;
    playback::Recording recording = playback::load_recording(file, "", none);
    recording.trace.header.title = words::jvm::title(recording.trace.header.title, process_id);
    return recording;
}

}  // namespace highwater::desktop
