// In step 2 of the journey, one message is exchanged for several, on the handler's executor.

#include "highwater/handler/message_to_message_encoder.hpp"

#include <utility>

#include "highwater/handler/encoder_error.hpp"
#include "highwater/loop/promise_combiner.hpp"

namespace highwater {
namespace {

// Netty: writeVoidPromise and writePromiseCombiner. A promise completes once, so several parts need
// one each. Cancelling the whole then stops none of them.
void write_parts(ChannelHandlerContext& context, UntypedMessageEncoder::Output& parts,
                 const Promise& whole) {
    if (parts.size() <= 1 || whole.is_void()) {
        for (Ref<Message>& part : parts) {
            context.write(std::move(part), whole);
        }
        return;
    }
    PromiseCombiner combiner;
    for (Ref<Message>& part : parts) {
        combiner.add(context.write(std::move(part)));
    }
    combiner.finish(whole);
}

}  // namespace

// Netty: MessageToMessageEncoder.write. Java writes the parts in a `finally`, hence the order here.
void UntypedMessageEncoder::write(ChannelHandlerContext& context, Ref<Message> message,
                                  const Promise& promise) {
    const trace::Frame frame("UntypedMessageEncoder::write");
    Output parts;
    Cause failure;
    try {
        if (!accept_outbound_message(*message)) {
            context.write(std::move(message), promise);
            return;
        }
        encode_message(context, *message, parts);
        if (parts.empty()) {
            throw Error(ErrorKind::encoder, "an encoder must produce at least one message");
        }
    } catch (...) {
        failure = as_encoder_error(std::current_exception());
    }
    message.reset();
    write_parts(context, parts, promise);
    if (failure) {
        std::rethrow_exception(failure);
    }
}

}  // namespace highwater
