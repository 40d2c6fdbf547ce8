#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <stdexcept>

#include "highwater/trace/trace_writer.hpp"
#include "visualizer/bench/measuring.hpp"
#include "visualizer/diagnosis/diagnose.hpp"
#include "visualizer/playback/loading.hpp"

namespace highwater {
namespace {

struct Sample {
    std::string_view name;
    std::string_view scenario;  ///< None: crowded_service().
    double most_growth = 15;
};

constexpr std::array samples{
    Sample{"a short list that drains",
           "repeat 1200\napp write 1000 x40\napp flush\nloop run\npeer read all\nwait 10\nend\n"},
    Sample{"a list that grows", "sndbuf 100\nloop write-flush 1000 x100000\n"},
    Sample{"a task queue that grows", "repeat 210\napp write 10 x1000\nwait 1s\nend\n"},
    Sample{"a broadcast to 1,000 channels",
           "channels 1000\nsndbuf 4096\nrepeat 90\nloop all write-flush 1000\nwait 1s\nend\n"},
    // Its channels' state outgrows the processor's caches.
    Sample{"a channel for every ten events", "", 20}};

trace::Trace trace_of(const Sample& sample, std::size_t events) {
    trace::Trace run = sample.scenario.empty()
                           ? crowded_service(events)
                           : playback::record({"bench", std::string(sample.scenario)})->trace();
    if (run.events.size() < events) {
        throw std::logic_error("the scenario is too short");
    }
    run.events.resize(events);
    return run;
}

double best_of_five(const std::function<void()>& work) {
    double best = cpu_milliseconds(work);
    for (int more = 0; more < 4; ++more) {
        best = std::min(best, cpu_milliseconds(work));
    }
    return best;
}

double time_to_diagnose(const trace::Trace& run) {
    return best_of_five([&] { static_cast<void>(diagnosis::diagnose(run)); });
}

/// The least that any reader of the events has to do.
double time_to_fold(const trace::Trace& run) {
    return best_of_five([&] {
        trace::Snapshot snapshot;
        snapshot.recorded = run.header.recorded;
        for (const trace::Event& event : run.events) {
            snapshot.apply(event);
        }
    });
}

double time_to_read(const trace::Trace& run, const std::string& file) {
    {
        std::ofstream out(file);
        trace::write_trace(out, run);
    }
    return best_of_five([&] {
        playback::InputFile input(file);
        std::vector<LineNote> warnings;
        static_cast<void>(playback::load_recording(input, "", warnings));
    });
}

}  // namespace

bool measure_diagnosis(const std::string& file) {
    bool all_kept = true;
    for (const Sample& sample : samples) {
        fmt::print("diagnosis: {}\n", sample.name);
        const trace::Trace run = trace_of(sample, 1'000'000);
        const double whole = time_to_diagnose(run);
        const double tenth = time_to_diagnose(trace_of(sample, 100'000));
        all_kept = report("a million events", whole, 1000, "ms") && all_kept;
        all_kept =
            report("against a tenth of them", whole / tenth, sample.most_growth, "x") && all_kept;
        fmt::print("  {:<34}{:>8.1f} x\n", "against only folding them", whole / time_to_fold(run));
        fmt::print("  {:<34}{:>8.1f} ms\n", "reading their file first", time_to_read(run, file));
    }
    return all_kept;
}

}  // namespace highwater
