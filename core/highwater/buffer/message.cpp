#include "highwater/buffer/message.hpp"

#include "highwater/trace/emit.hpp"

namespace highwater {

void Message::deallocate() noexcept {
    if (trace::enabled() && trace_id() != 0) {
        const trace::Frame frame("Message::deallocate", {.message = trace_id()});
        trace::emit(trace::EventKind::message_freed, 0, form_);
    }
    dispose();
}

}  // namespace highwater
