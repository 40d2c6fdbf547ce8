#include <source_location>
#include <utility>

#include "lessons/15-pause-the-source/incident/download.hpp"
#include "lessons/harness/program.hpp"

namespace highwater::lessons {
namespace {

/// Thread.sleep(1000), on the simulation's clock.
struct SleepASecond {
    sim::Simulation& sim;
    /// What other machines do during the next sleep.
    std::function<void()> meanwhile{};

    void operator()(std::source_location caller = std::source_location::current()) {
        using trace::EventKind;
        trace::emit(EventKind::wait_began, 0, trace::WaitCause::sleep, /*timed*/ true, {}, caller);
        if (meanwhile) {
            std::exchange(meanwhile, nullptr)();
        }
        sim.wait(std::chrono::seconds(1));
        trace::emit(EventKind::wait_ended, 0, {}, {}, {}, caller);
    }
};

class WaitingRelay final : public ChannelHandler {
public:
    WaitingRelay(Channel& other, SleepASecond& sleep_a_second)
        : other_(other), sleep_a_second_(sleep_a_second) {}

    void channel_read(ChannelHandlerContext& /*context*/, Ref<Message> message) override {
        for (int waited = 0; waited < 5 && !other_.is_writable(); ++waited) {
            sleep_a_second_();
        }
        other_.write_and_flush(std::move(message));
    }

private:
    Channel& other_;
    SleepASecond& sleep_a_second_;
};

struct Echo final : ChannelHandler {
    void channel_read(ChannelHandlerContext& context, Ref<Message> message) override {
        context.write_and_flush(std::move(message));
    }
};

}  // namespace

void waiting_proxy(Program& program) {
    sim::Simulation& sim = program.start();
    SleepASecond sleep_a_second{sim};
    const Proxied pair = connect_proxy(
        sim, [&](Channel& other) { return std::make_shared<WaitingRelay>(other, sleep_a_second); });
    const auto add_echo = [](Channel& channel) {
        channel.pipeline().add_last("echo", std::make_shared<Echo>());
    };
    const sim::Connection health_check =
        sim.connect({.channel = {.name = "health check"}, .init = add_echo});

    // The peers are other machines, and carry on while the loop's thread sleeps.
    sleep_a_second.meanwhile = [&] {
        sim.step("the relay sleeps; a health check arrives, and the client reads all that it has");
        sim::Simulation::peer_write(health_check, "ping");
        sim.peer_read(pair.client);
    };

    sim.step("the origin sends 7 KiB, and the client reads nothing");
    sim::Simulation::peer_write(pair.origin, file_of(7));
    settle(sim);
}

}  // namespace highwater::lessons
