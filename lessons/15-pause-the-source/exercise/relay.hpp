#pragma once

#include <memory>

#include "highwater/channel/channel.hpp"

namespace highwater::lessons {

/// The handler for one of a proxy's two channels. `other` is the second, and has a relay too.
std::shared_ptr<ChannelHandler> make_relay(Channel& other);

}  // namespace highwater::lessons
