#pragma once

#include <memory>
#include <string>

#include "highwater/live/connection.hpp"

namespace highwater::live {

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
