#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <vector>

#include "highwater/channel/channel.hpp"

namespace highwater::lessons {

/// How long a peer may go without taking a byte.
inline constexpr std::chrono::seconds patience{30};

/// The parts of a statement, which an encoder nearer the head turns into bytes. Never empty.
using Parts = std::vector<Ref<Message>>;

/// Is told how a download ended: with null if all was sent, and otherwise with the reason.
using Report = std::function<void(const Cause& cause)>;

std::shared_ptr<ChannelHandler> make_download(Parts parts, Report report);

}  // namespace highwater::lessons
