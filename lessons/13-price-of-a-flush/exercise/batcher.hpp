#pragma once

#include <memory>

#include "highwater/channel/channel.hpp"

namespace highwater::lessons {

/// A handler that sits next to the head, and decides which flushes get through to the socket.
std::shared_ptr<ChannelHandler> make_batcher();

}  // namespace highwater::lessons
