#include "lessons/12-who-goes-first/exercise/client.hpp"

namespace highwater::lessons {
namespace {

class QueueingClient final : public Client {
public:
    QueueingClient(sim::World& world, Channel& channel) : channel_(channel), mutex_(world) {}

    // Every command joins the loop's task queue under the lock, so that queue is in ticket order.
    int send(Ref<ByteBuf> command) override {
        const sim::Lock lock(mutex_);
        if (channel_.loop().in_event_loop()) {
            channel_.loop().execute([this, command] { channel_.write_and_flush(command); });
        } else {
            channel_.write_and_flush(command);
        }
        return ++last_ticket_;
    }

private:
    Channel& channel_;
    sim::Mutex mutex_;
    int last_ticket_ = 0;
};

}  // namespace

std::unique_ptr<Client> make_client(sim::World& world, Channel& channel) {
    return std::make_unique<QueueingClient>(world, channel);
}

}  // namespace highwater::lessons
