#include "lessons/harness/recording.hpp"

#include <csignal>
#include <fstream>

#include "highwater/sim/simulation.hpp"
#include "highwater/sim/trace_header.hpp"
#include "highwater/trace/trace_writer.hpp"

namespace highwater::lessons {

using trace::EventKind;

struct Recording::Output {
    explicit Output(std::string_view netty_release)
        : writer(stream << std::unitbuf, sim::trace_header(netty_release)) {}

    std::ofstream stream{file};
    trace::TraceWriter writer;
};

Recording::Recording(std::string_view netty_release)
    : output_(std::make_unique<Output>(netty_release)) {}

Recording::~Recording() = default;

void Recording::accept(const trace::Event& event, const trace::Tables& tables) {
    if (event.kind == EventKind::step) {
        counts_in_step_.clear();
        events_in_step_ = details_in_step_ = 0;
    } else if (event.kind == EventKind::entry_created) {
        entries_created_[event.subject] = event;
    }
    const bool is_detail = event.kind >= EventKind::channel_named;
    if (++(is_detail ? details_in_step_ : events_in_step_) > max_events_in_a_step) {
        std::raise(SIGXCPU);  // It would fill the disk before its time was really up.
    }
    ++counts_in_step_[event.kind];
    snapshot_.apply(event);
    output_->writer.accept(event, tables);
    if (on_event) {
        on_event(event);
    }
}

std::string Recording::name_of_entry(trace::Id entry) const {
    const auto created = entries_created_.find(entry);
    if (created == entries_created_.end()) {
        return "null";
    }
    const bool is_live = channel(created->second.channel).find_entry(entry) != nullptr;
    return "m" + std::to_string(created->second.message) + (is_live ? "" : ", which is recycled");
}

std::int64_t Recording::count_in_step(EventKind kind) const {
    const auto found = counts_in_step_.find(kind);
    return found != counts_in_step_.end() ? found->second : 0;
}

void record_only_caption(std::string_view caption) {
    Recording recording(netty_4_1_48.name);
    sim::Simulation(netty_4_1_48, recording.recorder())
        .step(std::string(caption) + " (too long to record)");
}

}  // namespace highwater::lessons
