#include "highwater/handler/flush_consolidation_handler.hpp"
#include "lessons/13-price-of-a-flush/incident/price_feed.hpp"
#include "lessons/harness/note.hpp"
#include "lessons/harness/program.hpp"

namespace highwater::lessons {
namespace {

/// Each byte that the client sends asks for one tick.
struct Quoter final : ChannelHandler {
    void channel_read(ChannelHandlerContext& context, Ref<Message> requests) override {
        is_reading = true;
        for (int number = 0; number < as_buffer(requests.get())->readable_bytes(); ++number) {
            Ref<ByteBuf> reply = context.allocator().direct_buffer(feed::tick_size);
            reply->write_string(feed::tick(number));
            context.write_and_flush(std::move(reply));
        }
    }

    void channel_read_complete(ChannelHandlerContext& /*context*/) override { is_reading = false; }

    bool is_reading = false;
};

/// Counts system calls for the reader.
struct CallCount {
    void add() { note.show(std::to_string(++calls)); }

    Note note;
    int calls = 0;
};

}  // namespace

void stock_consolidation(Program& program) {
    sim::Simulation& sim = program.start();
    const sim::Connection client =
        feed::connect(sim, "consolidation", std::make_shared<FlushConsolidationHandler>(), 2048);
    const auto quoter = std::make_shared<Quoter>();
    sim.on("loop", [&] { client.channel.pipeline().add_last("quoter", quoter); });
    client.socket.on_call =
        [quoter, during = CallCount{Note("system calls during a read")},
         outside = CallCount{Note("system calls outside a read")}](const sim::SocketCall&) mutable {
            (quoter->is_reading ? during : outside).add();
        };

    sim.step("20 requests arrive in one read, and each is answered with write_and_flush");
    sim::Simulation::peer_write(client, std::string(feed::ticks_in_burst, '?'));
    sim.run();
    sim.step("the client reads the replies");
    sim.peer_read(client);

    feed::play_burst(sim, client.channel);
}

}  // namespace highwater::lessons
