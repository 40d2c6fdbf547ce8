#include "lessons/01-write-is-not-send/exercise/reply.hpp"

namespace highwater::lessons {

void send_reply(Channel& channel, const std::vector<Ref<ByteBuf>>& parts, Report report) {
    Promise last;
    for (const Ref<ByteBuf>& part : parts) {
        last = channel.write(part);
    }
    // Entries leave in order, so the last promise speaks for all of them.
    last.add_listener([&channel, report](const Promise& done) {
        channel.close();
        report(done.is_success());
    });
    channel.flush();
}

}  // namespace highwater::lessons
