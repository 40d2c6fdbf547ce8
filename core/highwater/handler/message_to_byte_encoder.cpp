// In step 2 of the journey, one message is exchanged for another, and the promise goes on.

#include "highwater/handler/message_to_byte_encoder.hpp"

#include <utility>

#include "highwater/buffer/allocator.hpp"
#include "highwater/handler/encoder_error.hpp"

namespace highwater {

// Netty: MessageToByteEncoder.write. On the handler's executor, so after any wait in a task queue.
// What it throws, invoke_write puts into the promise.
void UntypedEncoder::write(ChannelHandlerContext& context, Ref<Message> message,
                           const Promise& promise) {
    const trace::Frame frame("UntypedEncoder::write");
    try {
        if (!accept_outbound_message(*message)) {
            context.write(std::move(message), promise);
            return;
        }
        Ref<ByteBuf> out = encode_message(context, *message);
        if (!out) {
            throw Error(ErrorKind::encoder, "allocate_buffer returned no buffer");
        }
        trace::emit(trace::EventKind::message_encoded, 0, out->readable_bytes());
        message.reset();
        if (!out->is_readable()) {
            // Something has to carry the promise, but it need not hold on to memory.
            out = ByteBufAllocator::empty_buffer();
        }
        context.write(std::move(out), promise);
    } catch (...) {
        std::rethrow_exception(as_encoder_error(std::current_exception()));
    }
}

Ref<ByteBuf> UntypedEncoder::default_buffer(ChannelHandlerContext& context, bool prefer_direct) {
    return context.allocator().buffer(prefer_direct ? Memory::direct : Memory::heap);
}

}  // namespace highwater
