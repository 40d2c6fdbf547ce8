// The commonest stop in step 2 of the journey. An object becomes bytes, and only from here on do
// the water marks know its real size.

#pragma once

#include <concepts>

#include "highwater/buffer/byte_buf.hpp"
#include "highwater/channel/handler_context.hpp"

namespace highwater {

/// Internal: the part of MessageToByteEncoder that does not depend on the message's type.
class UntypedEncoder : public ChannelHandler {
public:
    void write(ChannelHandlerContext& context, Ref<Message> message, const Promise& promise) final;

    /// Whether this encoder takes the message. Others pass through untouched.
    [[nodiscard]] virtual bool accept_outbound_message(const Message& message) const = 0;

protected:
    [[nodiscard]] static Ref<ByteBuf> default_buffer(ChannelHandlerContext& context,
                                                     bool prefer_direct);

private:
    [[nodiscard]] virtual Ref<ByteBuf> encode_message(ChannelHandlerContext& context,
                                                      Message& message) = 0;
};

/// Netty: MessageToByteEncoder. Turns each T, and each type derived from T, into a buffer, which
/// goes on with the same promise. If encode() throws, that promise fails with ErrorKind::encoder
/// and nothing else happens. If it writes nothing, the promise succeeds at the next flush.
template <std::derived_from<Message> T>
class MessageToByteEncoder : public UntypedEncoder {
public:
    /// A heap buffer costs a copy when it reaches the head, so direct is the default.
    explicit MessageToByteEncoder(bool prefer_direct = true) : prefer_direct_(prefer_direct) {}

    /// An override can only narrow this: accepting what is not a T fails that write.
    [[nodiscard]] bool accept_outbound_message(const Message& message) const override {
        return dynamic_cast<const T*>(&message) != nullptr;
    }

protected:
    virtual void encode(ChannelHandlerContext& context, const T& message, ByteBuf& out) = 0;

    /// 256 bytes, which grow as needed. Override it if you know the size, and spare the copies.
    [[nodiscard]] virtual Ref<ByteBuf> allocate_buffer(ChannelHandlerContext& context,
                                                       const T& /*message*/, bool prefer_direct) {
        return default_buffer(context, prefer_direct);
    }

private:
    Ref<ByteBuf> encode_message(ChannelHandlerContext& context, Message& message) final {
        const T& typed = dynamic_cast<const T&>(message);
        Ref<ByteBuf> out = allocate_buffer(context, typed, prefer_direct_);
        if (out) {
            encode(context, typed, *out);
        }
        return out;
    }

    bool prefer_direct_;
};

}  // namespace highwater
