// A stop in step 2 of the journey where a write may fork: a header and a body, say, with no copy.

#pragma once

#include <concepts>
#include <vector>

#include "highwater/channel/handler_context.hpp"

namespace highwater {

/// Internal: the part of MessageToMessageEncoder that does not depend on the message's type.
class UntypedMessageEncoder : public ChannelHandler {
public:
    using Output = std::vector<Ref<Message>>;

    void write(ChannelHandlerContext& context, Ref<Message> message, const Promise& promise) final;

    /// Whether this encoder takes the message. Others pass through untouched.
    [[nodiscard]] virtual bool accept_outbound_message(const Message& message) const = 0;

private:
    virtual void encode_message(ChannelHandlerContext& context, Message& message, Output& out) = 0;
};

/// Netty: MessageToMessageEncoder. Turns each T into one or more messages, each of which goes on
/// as a write of its own, with an entry's overhead. The promise completes when all of them have.
///
/// If encode() throws or adds nothing, the promise fails with ErrorKind::encoder. What it had added
/// before throwing is still written.
template <std::derived_from<Message> T>
class MessageToMessageEncoder : public UntypedMessageEncoder {
public:
    /// An override can only narrow this: accepting what is not a T fails that write.
    [[nodiscard]] bool accept_outbound_message(const Message& message) const override {
        return dynamic_cast<const T*>(&message) != nullptr;
    }

protected:
    /// To pass `message` itself on, add `Ref(message)`. Java needs a retain() for that.
    virtual void encode(ChannelHandlerContext& context, T& message, Output& out) = 0;

private:
    void encode_message(ChannelHandlerContext& context, Message& message, Output& out) final {
        encode(context, dynamic_cast<T&>(message), out);
    }
};

}  // namespace highwater
