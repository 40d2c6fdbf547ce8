#include "visualizer/desktop/commands/live.hpp"

#include <chrono>
#include <csignal>
#include <iostream>
#include <stdexcept>
#include <thread>

#include "highwater/trace/trace_writer.hpp"
#include "visualizer/desktop/system/system.hpp"
#include "visualizer/desktop/window/window.hpp"
#include "visualizer/playback/saving.hpp"
#include "visualizer/text/live_report.hpp"
#include "visualizer/text/screen_words.hpp"
#include "visualizer/text/terminal_words.hpp"

namespace highwater::commands {
namespace {

using Clock = std::chrono::steady_clock;

/// The smallest messages take several times their charge, so this is still under a gigabyte.
constexpr ByteCount max_memory_cap = 64 << 20;

volatile std::sig_atomic_t interrupted = 0;

/// Saves the start of a run: as much as the viewer opens with ease.
class TraceFile final : public trace::Sink {
public:
    explicit TraceFile(std::ostream& out) : writer_(out, live::Engine::trace_header()) {}

    void accept(const trace::Event& event, const trace::Tables& tables) override {
        if (++events_ <= max_saved) {
            writer_.accept(event, tables);
        }
    }

    [[nodiscard]] std::string summary(const std::string& path) const {
        return text::live_saved(path, std::min(events_, max_saved), events_);
    }

private:
    static constexpr std::int64_t max_saved = 1'000'000;

    trace::TraceWriter writer_;
    std::int64_t events_ = 0;
};

/// Prints a line when something has changed, until the run is over. Returns the last status.
live::Status watch(const live::Engine& engine, double seconds) {
    const Clock::time_point start = Clock::now();
    text::LiveTable table(desktop::standard_terminal());
    std::cout << table.heading();
    while (true) {
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
        const double elapsed = std::chrono::duration<double>(Clock::now() - start).count();
        const live::Status status = engine.status();
        const bool is_over = elapsed >= seconds || status.at_memory_cap || interrupted != 0 ||
                             !engine.error().empty();
        std::cout << table.row(elapsed, status, is_over) << std::flush;
        if (is_over) {
            return status;
        }
    }
}

ExitStatus run_engine(const LiveOptions& options, trace::Sink* sink) {
    std::signal(SIGINT, [](int /*signal*/) { interrupted = 1; });
    live::Engine engine(options.settings, {.memory_cap = options.memory_cap, .sink = sink});
    std::cout << text::live_introduction(options.settings, options.memory_cap);
    const live::Status last = watch(engine, options.seconds);
    engine.stop();
    std::cout << text::live_conclusion(options.settings, last);
    if (!engine.error().empty()) {
        std::cerr << text::printable(engine.error()) << '\n';
        return ExitStatus::check_failed;
    }
    return ExitStatus::ok;
}

void check(const LiveOptions& options) {
    options.settings.check();
    if (!(options.seconds > 0)) {
        throw std::runtime_error(words::bad_seconds);
    }
    if (options.memory_cap <= options.settings.water_marks.high ||
        options.memory_cap > max_memory_cap) {
        throw std::runtime_error(words::bad_memory_cap);
    }
}

ExitStatus run_as_text(const LiveOptions& options) {
    if (options.output.empty()) {
        return run_engine(options, nullptr);
    }
    ExitStatus status{};
    std::string summary;
    playback::save_file(options.output, [&](std::ostream& out) {
        TraceFile file(out);
        status = run_engine(options, &file);
        summary = file.summary(options.output);
    });
    std::cout << summary;
    return status;
}

}  // namespace

ExitStatus run(const LiveOptions& options) {
    check(options);
    if (options.text) {
        return run_as_text(options);
    }
    screens::App app(
        course::Classroom::open(desktop::course_file(), std::string(course::default_workspace)),
        desktop::state_folder());
    desktop::Display display;
    if (!display.open_window(app.settings().window)) {
        std::cerr << words::no_display << '\n';
        return run_as_text(options);
    }
    live::Settings settings = options.settings;
    if (!options.has_write_rate) {
        settings.write_rate = screens::LiveScreen::calm_write_rate;
    }
    app.tabs().open<screens::LiveScreen>().connect(settings, options.memory_cap);
    display.run(app);
    app.remember();
    return ExitStatus::ok;
}

}  // namespace highwater::commands
