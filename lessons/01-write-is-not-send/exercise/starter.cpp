#include "lessons/01-write-is-not-send/exercise/reply.hpp"

namespace highwater::lessons {

// Sends `parts`, of which there is at least one, and then hangs up. It runs on the event loop.
//
//  1. Every byte goes out, in order, however slowly the peer reads.
//  2. A reply that fits in the socket costs one system call.
//  3. `report` is called once: with true when the kernel has the last byte, or with false when it
//     is clear that it never will.
//  4. The channel is closed at that moment, and not before.
//
// You have:
//
//     Promise promise = channel.write(part);
//     channel.flush();
//     channel.close();
//     promise.add_listener([&channel, report](const Promise& done) { ... done.is_success() ... });
//
// In a listener's [brackets], a name with & is borrowed and a name without is copied. The channel
// outlives the listener. This function's variables do not.
void send_reply(Channel& channel, const std::vector<Ref<ByteBuf>>& parts, Report report) {
    // TODO: this is the server from the first page, whose log says that all is well.
    for (const Ref<ByteBuf>& part : parts) {
        channel.write(part);
    }
    report(true);
}

}  // namespace highwater::lessons
