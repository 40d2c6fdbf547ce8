// The end of a message's journey.

#include "highwater/buffer/message.hpp"

#include "highwater/buffer/byte_buf.hpp"
#include "highwater/trace/emit.hpp"

namespace highwater {
namespace {

[[gnu::noinline]] void trace_freeing(const Message& message) {
    const trace::Frame frame("Message::deallocate", {.message = message.trace_id()});
    trace::emit(trace::EventKind::message_freed, 0, message.form());
}

}  // namespace

ByteCount Message::weight_for_trace() const {
    const ByteBuf* buffer = content();
    return buffer != nullptr ? buffer->readable_bytes() : -1;
}

// Netty: AbstractReferenceCounted.deallocate. It runs on whichever thread lets go last: the loop,
// unless the writer has kept a reference.
void Message::deallocate() noexcept {
    if (trace::enabled() && trace_id() != 0) {
        trace_freeing(*this);
    }
    dispose();
}

}  // namespace highwater
