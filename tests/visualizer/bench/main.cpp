// Measures the diagnosis and the viewer on traces of a million events, and exits with 1 if they
// miss a budget. With the argument "diagnosis", it leaves the viewer out.
#include <fmt/core.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <fstream>
#include <functional>
#include <random>
#include <thread>

#include "highwater/trace/trace_writer.hpp"
#include "lessons/support/course_under_test.hpp"
#include "visualizer/base/storage.hpp"
#include "visualizer/bench/measuring.hpp"
#include "visualizer/desktop/system/disk.hpp"
#include "visualizer/screens/app.hpp"
#include "visualizer/widgets/gui.hpp"

namespace highwater {
namespace {

constexpr std::size_t events = 1'000'000;

/// In milliseconds.
struct Budgets {
    double opening = 2000;
    double seek = 16;
    double frame = 4;
};

struct Workload {
    std::string_view name;
    std::string_view scenario;  ///< None: crowded_service().
    Budgets budgets{};
    int places = 200;
};

constexpr std::array workloads{
    Workload{"steady: a short list that keeps draining",
             "repeat 1200\napp write 1000 x40\napp flush\nloop run\npeer read all\nend\n"},
    Workload{"backlog: the list grows to the end",
             "sndbuf 100\nloop write 200\nloop flush\nloop write 10 x170000\n"},
    Workload{"flood: the task queue grows to the end", "app write 10 x210000\n"},
    // A far seek changes most of the channels, and a frame ranks them all.
    Workload{"crowd: 100,000 channels, joined in mid-run", "", {8000, 500, 40}, 20},
};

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
    trace::Trace trace = workload.scenario.empty()
                             ? crowded_service(events)
                             : playback::record({"bench", std::string(workload.scenario)})->trace();
    const bool is_long_enough = trace.events.size() >= events;
    trace.events.resize(events);
    std::ofstream out(file);
    trace::write_trace(out, trace);
    return is_long_enough && out.flush();
}

/// The whole app at 1600x900, as far as its triangles.
class Viewer {
public:
    explicit Viewer(const std::string& workspace)
        : app_({course::built_installation(), course::all_lessons(), course::Workspace(workspace)},
               "") {
        gui_.set_scale(1);
    }

    [[nodiscard]] screens::App& app() { return app_; }
    [[nodiscard]] playback::Player& player() { return app_.theatre().player(); }

    /// Returns whether another frame is wanted.
    bool draw(std::string_view key = {}, std::vector<widgets::DrawnText>* log = nullptr) {
        return gui_.frame(
            {.pixels = {1600, 900}, .seconds = 1.0 / 60, .key = std::string(key), .log = log}, {},
            [this](widgets::Ui& ui) { app_.draw(ui); });
    }

private:
    widgets::Gui gui_;
    screens::App app_;
};

/// By the clock, with frames drawn meanwhile as the window draws them.
bool measure_opening(Viewer& viewer, const std::string& file, double budget) {
    const auto began = std::chrono::steady_clock::now();
    viewer.app().open_file(file);
    int frames_with_progress = 0;
    while (viewer.app().theatre().worker().status()) {
        std::this_thread::sleep_for(std::chrono::milliseconds(16));
        std::vector<widgets::DrawnText> texts;
        viewer.draw({}, &texts);
        if (std::ranges::any_of(texts, [](auto& one) { return one.text.starts_with("Loading"); })) {
            ++frames_with_progress;
        }
    }
    const std::chrono::duration<double, std::milli> opening =
        std::chrono::steady_clock::now() - began;
    const bool kept = report("opening, to the first frame", opening.count(), budget, "ms");
    fmt::print("  {:<34}{:>6}\n", "frames that showed progress", frames_with_progress);
    return kept && frames_with_progress > 0 && viewer.player().length() == events;
}

/// The worst of some places in the run. A place gets three tries and counts with its best, so that
/// one interrupt does not decide it. `attempt` goes from one position to another, and gives a time.
double worst_place(int places, const std::function<double(std::size_t, std::size_t)>& attempt) {
    std::mt19937 random(1);
    double worst = 0;
    for (int place = 0; place < places; ++place) {
        const std::size_t from = random() % events;
        const std::size_t to = place == 0 ? events - 1 : random() % events;
        worst =
            std::max(worst, std::min({attempt(from, to), attempt(from, to), attempt(from, to)}));
    }
    return worst;
}

bool measure(const std::string& file, const Workload& workload) {
    const Budgets& budgets = workload.budgets;
    Viewer viewer(file + ".workspace");
    const bool opened = measure_opening(viewer, file, budgets.opening);
    playback::Player& player = viewer.player();
    const double seek = worst_place(workload.places, [&](std::size_t from, std::size_t to) {
        player.seek(from);
        return cpu_milliseconds([&] { player.seek(to); });
    });
    // "m" follows the event's message or stops that, so each of these frames needs a new layout.
    const double frame = worst_place(workload.places, [&](std::size_t /*from*/, std::size_t to) {
        player.seek(to);
        return cpu_milliseconds([&] { viewer.draw("m"); });
    });

    int frames_while_paused = 0;
    for (int count = 0; count < 120; ++count) {
        // The last move takes some of the first second.
        frames_while_paused += viewer.draw() && count >= 60 ? 1 : 0;
    }
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    const std::array kept{
        opened, report("peak memory", static_cast<double>(usage.ru_maxrss) * 1024 / 1e6, 500, "MB"),
        report("worst seek", seek, budgets.seek, "ms"),
        report("worst frame, with a new layout", frame, budgets.frame, "ms"),
        report("frames asked for while paused", frames_while_paused, 0, "")};
    return std::ranges::count(kept, false) == 0;
}

}  // namespace
}  // namespace highwater

int main(int argc, char** argv) {
    using namespace highwater;
    const desktop::TemporaryFolder folder;
    const std::string file = folder.path() / "million.hwtrace";
    bool all_kept = in_child([&] { return measure_diagnosis(file); });
    if (argc > 1 && std::string_view(argv[1]) == "diagnosis") {
        return all_kept ? 0 : 1;
    }
    for (const Workload& workload : workloads) {
        fmt::print("{}\n", workload.name);
        all_kept = in_child([&] { return write_trace_file(workload, file); }) &&
                   in_child([&] { return measure(file, workload); }) && all_kept;
    }
    return all_kept ? 0 : 1;
}
