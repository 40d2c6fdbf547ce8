#pragma once

#include <functional>
#include <memory>

#include "highwater/channel/channel.hpp"

namespace highwater::lessons {

using ReportTotal = std::function<void(ByteCount total)>;

std::shared_ptr<ChannelHandler> make_byte_meter(ReportTotal report);

}  // namespace highwater::lessons
