// Measures the viewer on traces of a million events, and exits with 1 if it misses a budget.
#include <fmt/core.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <ctime>
#include <fstream>
#include <functional>
#include <random>

#include "course/support/course_under_test.hpp"
#include "highwater/trace/trace_writer.hpp"
#include "visualizer/course/files.hpp"
#include "visualizer/screens/app.hpp"
#include "visualizer/widgets/gui.hpp"

namespace highwater {
namespace {

constexpr std::size_t events = 1'000'000;

struct Workload {
    std::string_view name;
    std::string_view scenario;
};

constexpr std::array workloads{
    Workload{"steady: a short list that keeps draining",
             "repeat 1200\napp write 1000 x40\napp flush\nloop run\npeer read all\nend\n"},
    Workload{"backlog: the list grows to the end",
             "sndbuf 100\nloop write 200\nloop flush\nloop write 10 x170000\n"},
    Workload{"flood: the task queue grows to the end", "app write 10 x210000\n"},
};

/// Of this thread's CPU, which other work on the machine disturbs far less than the clock's time.
double cpu_milliseconds(const std::function<void()>& work) {
    const auto now = [] {
        timespec time{};
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
        return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_nsec) / 1e6;
    };
    const double before = now();
    work();
    return now() - before;
}

bool report(std::string_view what, double value, double budget, std::string_view unit) {
    fmt::print("  {:<34}{:>8.1f} {:<3} (budget {}){}\n", what, value, unit, budget,
               value > budget ? "  MISSED" : "");
    return value <= budget;
}

/// In a process of its own, so that one's memory does not count against the next.
bool in_child(const std::function<bool()>& work) {
    std::fflush(stdout);
    const pid_t child = fork();
    if (child == 0) {
        const bool succeeded = work();
        std::fflush(stdout);
        _exit(succeeded ? 0 : 1);
    }
    int status = 1;
    return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

bool write_trace_file(const Workload& workload, const std::string& file) {
    trace::Trace trace = playback::record({"bench", std::string(workload.scenario)})->trace();
    const bool is_long_enough = trace.events.size() >= events;
    trace.events.resize(events);
    std::ofstream out(file);
    trace::write_trace(out, trace);
    return is_long_enough && out.flush();
}

bool measure(const std::string& file) {
    widgets::Gui gui;
    gui.set_scale(1);
    screens::App app({course::built_installation(), course::all_lessons(),
                      course::Workspace(file + ".workspace")},
                     "");
    const auto draw = [&](bool still) {
        gui.frame({.pixels = {1600, 900}, .seconds = 1.0 / 60, .still = still}, {},
                  [&](widgets::Ui& ui) { app.draw(ui); });
    };

    const auto began = std::chrono::steady_clock::now();
    app.open_file(file);
    draw(true);
    const std::chrono::duration<double, std::milli> opening =
        std::chrono::steady_clock::now() - began;

    // Each figure is the worst place in the run. A place gets three tries and counts with its best,
    // so that one interrupt does not decide it.
    playback::Player& player = app.screen().player();
    std::mt19937 random(1);
    double worst_seek = 0;
    double worst_frame = 0;
    for (int place = 0; place < 200; ++place) {
        const std::size_t from = random() % events;
        const std::size_t to = place == 0 ? events - 1 : random() % events;
        double seek = 1e9;
        double frame = 1e9;
        for (int attempt = 0; attempt < 3; ++attempt) {
            player.seek(from);
            draw(false);
            seek = std::min(seek, cpu_milliseconds([&] { player.seek(to); }));
            frame = std::min(frame, cpu_milliseconds([&] { draw(false); }));
        }
        worst_seek = std::max(worst_seek, seek);
        worst_frame = std::max(worst_frame, frame);
    }
    const double replay = cpu_milliseconds([&] {
        trace::Snapshot snapshot;
        std::ranges::for_each(player.run().trace().events,
                              [&](const trace::Event& event) { snapshot.apply(event); });
    });
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);

    const std::array kept{
        report("opening, to the first frame", opening.count(), 2000, "ms"),
        report("peak memory", static_cast<double>(usage.ru_maxrss) * 1024 / 1e6, 500, "MB"),
        report("worst seek", worst_seek, 16, "ms"),
        report("worst frame, with a new layout", worst_frame, 4, "ms")};
    fmt::print("  playing from the start instead takes {:.1f} times the worst seek\n",
               replay / worst_seek);
    return player.length() == events && std::ranges::count(kept, false) == 0;
}

}  // namespace
}  // namespace highwater

int main() {
    using namespace highwater;
    const course::TemporaryFolder folder;
    const std::string file = folder.path() / "million.hwtrace";
    bool all_kept = true;
    for (const Workload& workload : workloads) {
        fmt::print("{}\n", workload.name);
        all_kept = in_child([&] { return write_trace_file(workload, file); }) &&
                   in_child([&] { return measure(file); }) && all_kept;
    }
    return all_kept ? 0 : 1;
}
