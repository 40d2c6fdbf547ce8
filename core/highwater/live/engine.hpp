#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>

#include "highwater/live/event_ring.hpp"
#include "highwater/live/settings.hpp"

namespace highwater::live {

/// What is fixed for the whole run.
struct EngineOptions {
    /// The producer stops at this many pending bytes, even if it ignores writability.
    ByteCount memory_cap = 8 << 20;
    std::size_t ring_capacity = 20'000;
    /// Is given every event too, until the engine stops.
    trace::Sink* sink = nullptr;
};

/// The connection at one moment. The totals count from the start.
struct Status {
    ByteCount pending = 0;
    bool writable = false;
    ByteCount held = 0;     ///< In the kernel's send buffer.
    ByteCount written = 0;  ///< Total that the producer gave to the channel.
    ByteCount read = 0;     ///< Total that the reader has read.
    std::int64_t times_unwritable = 0;
    /// The producer has stopped at the memory cap. It goes on once the channel is writable again.
    bool at_memory_cap = false;
};

/// A producer and a slow reader on a real loopback connection, running on threads of their own.
/// The producer's side is traced. All methods are thread-safe, and only stop() blocks.
class Engine {
public:
    /// Throws std::runtime_error for bad settings, or if the connection cannot be opened.
    explicit Engine(const Settings& settings = {}, const EngineOptions& options = {});
    ~Engine();
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;

    [[nodiscard]] Settings settings() const;
    /// Takes effect within a few hundredths of a second. Throws as Settings::check does.
    void set(const Settings& settings);

    [[nodiscard]] Status status() const;
    /// Why the connection has broken. Empty while all is well.
    [[nodiscard]] std::string error() const;
    /// It copies the ring, so ask for it once a frame at most.
    [[nodiscard]] Recent recent() const;

    /// Closes the connection and ends the threads. The questions can still be asked.
    void stop();

    [[nodiscard]] static trace::Header trace_header();

private:
    class Run;
    std::unique_ptr<Run> run_;
};

}  // namespace highwater::live
