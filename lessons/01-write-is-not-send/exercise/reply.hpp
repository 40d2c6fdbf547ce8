#pragma once

#include <functional>
#include <vector>

#include "highwater/channel/channel.hpp"

namespace highwater::lessons {

using Report = std::function<void(bool sent)>;

void send_reply(Channel& channel, const std::vector<Ref<ByteBuf>>& parts, Report report);

}  // namespace highwater::lessons
