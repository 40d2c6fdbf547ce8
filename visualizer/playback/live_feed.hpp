#pragma once

#include <cstddef>
#include <optional>

#include "visualizer/base/network.hpp"
#include "visualizer/playback/run.hpp"
#include "visualizer/playback/worker.hpp"

namespace highwater::playback {

/// A live connection, as a series of runs: each is what the engine's ring held at one moment.
class LiveFeed {
public:
    /// Few enough that a stall of some seconds takes up a good part of the timeline.
    static constexpr std::size_t ring_capacity = 5'000;

    struct Clip {
        SharedRun run;
        std::size_t dropped = 0;  ///< The events before its first.
    };

    /// Throws as Network::connect() does.
    LiveFeed(const live::Settings& settings, ByteCount memory_cap);

    [[nodiscard]] Network::Connection& connection() { return *connection_; }

    /// Lets `seconds` pass, and returns a newer clip if there is one. Another thread indexes it,
    /// so that a long backlog does not hold up a frame; `wait` waits for that thread.
    [[nodiscard]] std::optional<Clip> poll(double seconds, bool wait);

private:
    void ask_for_clip();

    std::unique_ptr<Network::Connection> connection_;
    double seconds_until_due_ = 0;
    std::size_t events_seen_ = 0;
    std::optional<Clip> arrived_;
    Worker worker_;  // Last, since its job uses the connection.
};

}  // namespace highwater::playback
