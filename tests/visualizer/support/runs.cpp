#include "visualizer/support/runs.hpp"

#include <array>
#include <random>

#include "highwater/trace/schema.hpp"

namespace highwater::test {

std::size_t position_of(const playback::Run& run, trace::EventKind kind, int nth) {
    std::size_t position = 0;
    while (nth > 0) {
        nth -= run.event_at(++position)->kind == kind ? 1 : 0;
    }
    return position;
}

playback::SharedRun nonsense_run(unsigned seed) {
    std::mt19937 random(seed);
    const auto below = [&](std::size_t bound) {
        return static_cast<std::uint32_t>(random() % bound);
    };
    constexpr std::int64_t huge = std::int64_t{1} << 50;
    constexpr auto numbers =
        std::to_array<std::int64_t>({0, 1, 2, 3, 4, 5, 6, -1, 1000, huge, -huge});

    trace::Trace trace;
    trace.tables.names = {"", "loop", "%s%n##{}", "\x1b[31m\n", std::string(5000, 'W'), "ok"};
    trace.tables.sites.push_back({"/no/such/file.cpp", 7, "%s"});
    trace.tables.sites.push_back({"core/highwater/channel/write_loop.cpp", 4'000'000'000, ""});
    trace.tables.frames.push_back({4, 0});
    for (int count = 0; count < 300; ++count) {
        const trace::KindSchema& schema = trace::all_kinds()[below(trace::all_kinds().size())];
        trace::Event event{.subject = below(7),
                           .message = below(7),
                           .channel = below(8) == 0 ? below(3) : 1,
                           .thread = below(6),
                           .site = below(3),
                           .frame = below(2),
                           .kind = schema.kind};
        for (std::size_t index = 0; index < schema.fields.size(); ++index) {
            const trace::FieldType type = schema.fields.at(index).type;
            const std::size_t choices = type == trace::FieldType::name ? trace.tables.names.size()
                                        : type == trace::FieldType::flag
                                            ? 2
                                            : trace::words_of(type).size();
            event.values.at(index) =
                choices == 0 ? numbers.at(below(numbers.size())) : below(choices);
        }
        trace.events.push_back(event);
    }
    return playback::share(std::move(trace));
}

}  // namespace highwater::test
