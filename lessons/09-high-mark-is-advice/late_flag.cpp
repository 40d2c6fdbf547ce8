#include <atomic>

#include "lessons/09-high-mark-is-advice/incident/silent_peer.hpp"
#include "lessons/harness/note.hpp"
#include "lessons/harness/program.hpp"

namespace highwater::lessons {
namespace {

struct FlagKeeper final : ChannelHandler {
    void channel_writability_changed(ChannelHandlerContext& context) override {
        may_write = context.channel().is_writable();
    }

    std::atomic<bool> may_write{true};
};

}  // namespace

void late_flag(Program& program) {
    sim::Simulation& sim = program.start();
    Rows rows(sim.allocator(), rows_in_export);
    const auto keeper = std::make_shared<FlagKeeper>();
    Channel& channel = connect_for_export(sim, keeper).channel;
    Note flag("the worker's flag");
    rows.before_fetch = [&] {
        flag.show(keeper->may_write ? "may_write = true" : "may_write = false",
                  keeper->may_write != channel.is_writable());
    };

    sim.step("the worker writes while the flag allows it, and the loop is busy elsewhere");
    sim.on("worker", [&] {
        while (keeper->may_write && rows.has_next()) {
            channel.write_and_flush(rows.next());
        }
    });
}

}  // namespace highwater::lessons
