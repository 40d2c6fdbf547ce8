#include "lessons/18-ten-thousand-peers/incident/half_repaired.hpp"
#include "lessons/18-ten-thousand-peers/incident/match.hpp"
#include "lessons/harness/program.hpp"

namespace highwater::lessons {
namespace {

struct SkippingScoreboard final : HalfRepaired {
    using HalfRepaired::HalfRepaired;

    void publish(std::string_view update) override {
        const Ref<ByteBuf> bytes = allocator_.direct_buffer(std::ssize(update));
        bytes->write_string(update);
        group_.write_and_flush(bytes, [this](Channel& subscriber) {
            const bool has_room = subscriber.is_writable();
            skipped_ += has_room ? 0 : 1;
            return has_room;
        });
    }
};

}  // namespace

void skipping_broadcast(Program& program) {
    Match(program.start(), HalfRepaired::make<SkippingScoreboard>, eight_fans()).play();
}

}  // namespace highwater::lessons
