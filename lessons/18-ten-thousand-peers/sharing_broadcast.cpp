#include "lessons/18-ten-thousand-peers/incident/half_repaired.hpp"
#include "lessons/18-ten-thousand-peers/incident/match.hpp"
#include "lessons/harness/program.hpp"

namespace highwater::lessons {
namespace {

struct SharingScoreboard final : HalfRepaired {
    using HalfRepaired::HalfRepaired;

    void publish(std::string_view update) override {
        const Ref<ByteBuf> bytes = allocator_.direct_buffer(std::ssize(update));
        bytes->write_string(update);
        group_.write_and_flush(bytes);
    }
};

}  // namespace

void sharing_broadcast(Program& program) {
    Match match(program.start(), HalfRepaired::make<SharingScoreboard>, three_fans());
    match.play();
    match.catch_up(0);
}

}  // namespace highwater::lessons
