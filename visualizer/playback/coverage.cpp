#include "visualizer/playback/coverage.hpp"

#include "highwater/trace/fields.hpp"

namespace highwater::playback {

bool starts_afresh(const trace::Event& event) {
    const auto checkpoint = as<trace::EventKind::checkpoint_began>(event);
    return checkpoint ? checkpoint->whole
                      : event.kind == trace::EventKind::gap && event.channel == 0;
}

Coverage::Coverage(const trace::Trace& trace) : recorded_(trace.header.recorded) {
    std::size_t position = 0;
    for (const trace::Event& event : trace.events) {
        ++position;
        if (event.kind == trace::EventKind::gap) {
            (event.channel == 0 ? common_gaps_ : own_gaps_[event.channel]).push_back(position);
        }
        if (starts_afresh(event)) {
            fresh_starts_.push_back(position);
        }
    }
}

std::span<const std::size_t> Coverage::gaps_of(trace::Id channel) const {
    const auto found = own_gaps_.find(channel);
    return found != own_gaps_.end() ? found->second : std::span<const std::size_t>();
}

}  // namespace highwater::playback
