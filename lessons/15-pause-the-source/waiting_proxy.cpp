#include <utility>

#include "lessons/15-pause-the-source/incident/download.hpp"
#include "lessons/harness/program.hpp"

namespace highwater::lessons {
namespace {

class WaitingRelay final : public ChannelHandler {
public:
    WaitingRelay(Channel& other, std::function<void()> sleep_a_second)
        : other_(other), sleep_a_second_(std::move(sleep_a_second)) {}

    void channel_read(ChannelHandlerContext& /*context*/, Ref<Message> message) override {
        for (int waited = 0; waited < 5 && !other_.is_writable(); ++waited) {
            sleep_a_second_();
        }
        other_.write_and_flush(std::move(message));
    }

private:
    Channel& other_;
    std::function<void()> sleep_a_second_;
};

struct Echo final : ChannelHandler {
    void channel_read(ChannelHandlerContext& context, Ref<Message> message) override {
        context.write_and_flush(std::move(message));
    }
};

}  // namespace

void waiting_proxy(Program& program) {
    sim::Simulation& sim = program.start();
    std::function<void()> meanwhile;
    const auto sleep_a_second = [&] {
        if (meanwhile) {
            std::exchange(meanwhile, nullptr)();
        }
        sim.wait(std::chrono::seconds(1));
    };
    const Proxied pair = connect_proxy(
        sim, [&](Channel& other) { return std::make_shared<WaitingRelay>(other, sleep_a_second); });
    const sim::Connection health_check = sim.connect({.init = [](Channel& channel) {
        channel.pipeline().add_last("echo", std::make_shared<Echo>());
    }});

    // The peers are other machines, and carry on while the loop's thread sleeps.
    meanwhile = [&] {
        sim.step("the relay sleeps; a health check arrives, and the client reads all that it has");
        sim::Simulation::peer_write(health_check, "ping");
        sim.peer_read(pair.client);
    };

    sim.step("the origin sends 7 KiB, and the client reads nothing");
    sim::Simulation::peer_write(pair.origin, file_of(7));
    settle(sim);
}

}  // namespace highwater::lessons
