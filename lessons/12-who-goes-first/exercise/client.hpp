#pragma once

#include <memory>

#include "highwater/sim/sync.hpp"

namespace highwater::lessons {

/// The client of a server that answers commands in the order in which they arrive.
class Client {
public:
    virtual ~Client() = default;

    /// Sends the command, and returns its ticket: 1 for the first on the wire, 2 for the second.
    /// Any thread may call it, and so may the event loop.
    virtual int send(Ref<ByteBuf> command) = 0;
};

std::unique_ptr<Client> make_client(sim::World& world, Channel& channel);

}  // namespace highwater::lessons
