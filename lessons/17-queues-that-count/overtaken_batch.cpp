#include <string>

#include "lessons/17-queues-that-count/incident/hasty_gate.hpp"
#include "lessons/17-queues-that-count/incident/slow_login.hpp"
#include "lessons/harness/program.hpp"

namespace highwater::lessons {
namespace {

/// Tells the broker when it has to pause.
class PausingShipper final : public ChannelHandler {
public:
    explicit PausingShipper(Ref<ByteBuf> notice) : notice_(std::move(notice)) {}

    void channel_writability_changed(ChannelHandlerContext& context) override {
        if (!context.channel().is_writable() && notice_) {
            context.write(std::move(notice_));
        }
    }

private:
    Ref<ByteBuf> notice_;
};

}  // namespace

void overtaken_batch(Program& program) {
    sim::Simulation& sim = program.start();
    const sim::Connection broker =
        connect_to_broker(sim, std::make_shared<HastyGate>(),
                          std::make_shared<PausingShipper>(sim.buffer("PAUSE\n")));

    sim.step("two batches of 950 bytes are written, and wait in the gate");
    sim.on("loop", [&] {
        broker.channel.write_and_flush(sim.buffer(std::string(950, 'a')));
        broker.channel.write_and_flush(sim.buffer(std::string(950, 'b')));
    });

    sim.step("the broker accepts the login");
    sim::Simulation::peer_write(broker, welcome_text);
    sim.run();
}

}  // namespace highwater::lessons
