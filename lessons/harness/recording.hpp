#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "highwater/trace/recorder.hpp"
#include "highwater/trace/snapshot.hpp"

namespace highwater::lessons {

/// Saves a test's events as they happen, to become the learner's run, and answers questions about
/// them. The answers come from the events, so asking is safe however broken the list is.
///
/// Each new Recording starts the file afresh: of several runs in a test, the one that fails is
/// kept.
class Recording final : private trace::Sink {
public:
    /// A step with more events than this is taken for an endless loop. Those that only add
    /// detail, of weights, reads, timers and pools, have as many again.
    static constexpr std::size_t max_events_in_a_step = 50'000;

    /// Where every recording goes.
    static inline std::string file;

    explicit Recording(std::string_view netty_release);
    ~Recording() override;

    [[nodiscard]] trace::Recorder* recorder() { return &recorder_; }

    [[nodiscard]] const trace::Snapshot& snapshot() const { return snapshot_; }
    [[nodiscard]] const trace::ChannelState& channel(trace::Id id = 1) const {
        return snapshot_.channels.at(id);
    }
    /// An entry's message, as in "m3"; or "null", or "m3, which is recycled".
    [[nodiscard]] std::string name_of_entry(trace::Id entry) const;
    /// How many events of a kind the current step has had.
    [[nodiscard]] std::int64_t count_in_step(trace::EventKind kind) const;

    /// Hears each event once it is saved, in the middle of the code that caused it.
    std::function<void(const trace::Event&)> on_event;

private:
    void accept(const trace::Event& event, const trace::Tables& tables) override;

    struct Output;
    std::unique_ptr<Output> output_;
    trace::Snapshot snapshot_;
    std::map<trace::Id, trace::Event> entries_created_;
    std::map<trace::EventKind, std::int64_t> counts_in_step_;
    std::size_t events_in_step_ = 0;
    std::size_t details_in_step_ = 0;
    trace::Recorder recorder_{this};
};

/// For a test that is too long to record: the learner's run is this one step, with no events.
void record_only_caption(std::string_view caption);

}  // namespace highwater::lessons
