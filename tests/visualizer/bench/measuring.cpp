#include "visualizer/bench/measuring.hpp"

#include <fmt/core.h>

#include <ctime>
#include <random>

namespace highwater {

trace::Trace crowded_service(std::size_t events) {
    using enum trace::EventKind;
    const auto channels = static_cast<trace::Id>(events / 10);
    constexpr trace::NameId loop = 1;
    trace::Trace run{.header = {.recorded = {trace::Aspect::counter, trace::Aspect::marks}}};
    run.tables.names.emplace_back("loop");
    const auto tell = [&run](trace::EventKind kind, trace::Id channel, auto... values) {
        run.events.push_back(
            {.values = {values...}, .channel = channel, .thread = loop, .kind = kind});
    };
    tell(checkpoint_began, 0, 1);
    for (trace::Id id = 1; id <= channels; ++id) {
        tell(channel_found, id, loop, 96, 32);
        tell(channel_named, id, std::ssize(run.tables.names));
        run.tables.names.push_back(fmt::format("client {}", id));
        tell(marks_set, id, 32'768, 65'536);
        tell(pending_changed, id, 0, 0);
    }
    tell(checkpoint_ended, 0);
    std::mt19937 random(1);
    std::vector<std::int64_t> pending(channels + 1);
    while (run.events.size() < events) {
        const auto id = static_cast<trace::Id>(1 + random() % channels);
        pending[id] += 1096;
        tell(pending_changed, id, pending[id], pending[id] - 1096);
        run.events.back().message = static_cast<trace::Id>(run.events.size());
    }
    return run;
}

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

}  // namespace highwater
