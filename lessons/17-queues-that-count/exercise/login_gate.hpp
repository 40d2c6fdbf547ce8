#pragma once

#include <memory>
#include <string_view>

#include "highwater/channel/channel.hpp"
#include "highwater/channel/pending_write_queue.hpp"

namespace highwater::lessons {

inline constexpr std::string_view login_text = "LOGIN shipper\n";
inline constexpr std::string_view welcome_text = "WELCOME\n";

/// The first thing that the broker must get.
[[nodiscard]] inline Ref<ByteBuf> login_request(ChannelHandlerContext& context) {
    Ref<ByteBuf> request = context.allocator().direct_buffer(std::ssize(login_text));
    request->write_string(login_text);
    return request;
}

/// Reads the broker's answer to the login, which in this lesson always arrives whole.
[[nodiscard]] inline bool is_welcome(Message& answer) {
    ByteBuf* buffer = as_buffer(&answer);
    return buffer != nullptr && buffer->read_string(buffer->readable_bytes()) == welcome_text;
}

std::shared_ptr<ChannelHandler> make_login_gate();

}  // namespace highwater::lessons
