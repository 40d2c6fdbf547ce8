// send() returns a command's ticket, and the caller takes the reply with that number. So:
//
//  1. Commands reach the socket in the order of their tickets, whichever threads send them.
//  2. Each is sent once, and flushed.
//  3. send() never waits for the event loop, for the peer or for the clock.
//
// You have:
//
//     channel_.loop().in_event_loop()                    whether this thread is the event loop
//     channel_.loop().execute([this, command] { ... });  queues a task, even if it is
//     const sim::Lock lock(mutex_);                      like synchronized, to the closing brace
//
// The simulation has to see every lock to try every schedule, so do not use std::mutex.
#include "lessons/12-who-goes-first/exercise/client.hpp"

namespace highwater::lessons {
namespace {

class LockedClient final : public Client {
public:
    LockedClient(sim::World& world, Channel& channel) : channel_(channel), mutex_(world) {}

    // TODO: the lock orders the calls, and that is not enough.
    int send(Ref<ByteBuf> command) override {
        const sim::Lock lock(mutex_);
        channel_.write_and_flush(command);
        return ++last_ticket_;
    }

private:
    Channel& channel_;
    sim::Mutex mutex_;
    int last_ticket_ = 0;
};

}  // namespace

std::unique_ptr<Client> make_client(sim::World& world, Channel& channel) {
    return std::make_unique<LockedClient>(world, channel);
}

}  // namespace highwater::lessons
