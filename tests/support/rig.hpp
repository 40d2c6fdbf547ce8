#pragma once

#include <memory>
#include <string>
#include <vector>

#include "highwater/sim/simulation.hpp"

namespace highwater::test {

using Log = std::vector<std::string>;

inline std::string outcome(const Promise& promise) {
    if (!promise.is_done()) {
        return "pending";
    }
    return promise.is_success() ? "ok" : std::string(name_of(kind_of(promise.cause())));
}

inline std::string this_thread() { return ThreadContext::current().name(); }

/// Notes the inbound events that reach it, and stops them.
class EventLog : public ChannelHandler {
public:
    explicit EventLog(Log& log) : log_(log) {}

    void channel_writability_changed(ChannelHandlerContext& context) override {
        log_.emplace_back(context.channel().is_writable() ? "writable" : "unwritable");
    }
    void channel_inactive(ChannelHandlerContext& /*context*/) override {
        log_.emplace_back("inactive");
    }
    void user_event_triggered(ChannelHandlerContext& /*context*/, const std::any& event) override {
        log_.emplace_back(event.type() == typeid(ChannelOutputShutdownEvent) ? "output shut down"
                                                                             : "event");
    }
    void exception_caught(ChannelHandlerContext& /*context*/, const Cause& cause) override {
        log_.push_back("exception " + std::string(name_of(kind_of(cause))));
    }

private:
    Log& log_;
};

/// Collects the port's warnings while it lives.
class Warnings {
public:
    Warnings() {
        set_warning_handler([this](const std::string& text) { texts.push_back(text); });
    }
    ~Warnings() { set_warning_handler(nullptr); }
    Warnings(const Warnings&) = delete;
    Warnings& operator=(const Warnings&) = delete;

    Log texts;
};

/// One simulated connection, with an EventLog at the end of its pipeline.
struct Rig {
    explicit Rig(const sim::ConnectionOptions& options = {}, const Release& release = netty_4_1_48)
        : sim(release), connection(sim.connect(options)) {
        on_loop([this] { channel.pipeline().add_last("log", std::make_shared<EventLog>(log)); });
    }

    void on_loop(const std::function<void()>& work) { sim.on("loop", work); }

    Promise write(std::string_view thread, const std::string& text) {
        Promise promise;
        sim.on(thread, [&] { promise = channel.write(sim.buffer(text)); });
        return promise;
    }
    void flush(std::string_view thread = "loop") {
        sim.on(thread, [this] { channel.flush(); });
    }

    Log log;
    sim::Simulation sim;
    sim::Connection connection;
    Channel& channel = connection.channel;
    sim::ScriptedSocket& socket = connection.socket;
};

}  // namespace highwater::test
