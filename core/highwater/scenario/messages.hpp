#pragma once

#include <cstdint>
#include <functional>

#include "highwater/handler/message_to_byte_encoder.hpp"
#include "highwater/scenario/scenario.hpp"

// Internal: the messages of a scenario. Byte i of message K is (31 K + i) mod 251, so the CRC of
// the wire shows any byte that is lost, doubled or out of place.
namespace highwater::scenario {

/// A message that is not bytes yet.
struct Unencoded final : Message {
    [[nodiscard]] ByteCount weight_for_trace() const override { return size; }

    std::int64_t number = 0;
    ByteCount size = 0;
    bool breaks_encoder = false;
};

class Encoder final : public MessageToByteEncoder<Unencoded> {
    void encode(ChannelHandlerContext& context, const Unencoded& message, ByteBuf& out) override;
    Ref<ByteBuf> allocate_buffer(ChannelHandlerContext& context, const Unencoded& message,
                                 bool prefer_direct) override;
};

/// `released` is called when a buffer or region is freed. Objects and chunked inputs do not report.
[[nodiscard]] Ref<Message> make_message(const Write& write, std::int64_t number,
                                        std::function<void()> released);

}  // namespace highwater::scenario
