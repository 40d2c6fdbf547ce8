#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "highwater/trace/snapshot.hpp"
#include "visualizer/playback/run.hpp"

namespace highwater::playback {

/// Whether a call stack is `outer`, or that of a call made from there.
[[nodiscard]] bool is_within(const trace::Tables& tables, std::uint32_t frame, std::uint32_t outer);

/// A position in a run, with the state there.
class Cursor {
public:
    explicit Cursor(SharedRun run);

    /// REQUIRES: position <= run().size().
    void seek(std::size_t position);

    [[nodiscard]] const Run& run() const { return *run_; }
    [[nodiscard]] const SharedRun& shared_run() const { return run_; }
    [[nodiscard]] std::size_t position() const { return snapshot_.events_applied; }
    [[nodiscard]] const trace::Snapshot& snapshot() const { return snapshot_; }
    /// What has just happened; null at position zero.
    [[nodiscard]] const trace::Event* event() const { return run_->event_at(position()); }
    /// All is unknown of a channel that has not opened.
    [[nodiscard]] const trace::ChannelState& channel(trace::Id id) const;

    /// The call into one of a channel's handlers that event() happens within, if any.
    [[nodiscard]] const trace::Event* handler_call() const;

    [[nodiscard]] std::string narration() const;

private:
    SharedRun run_;
    trace::Snapshot snapshot_;
};

}  // namespace highwater::playback
