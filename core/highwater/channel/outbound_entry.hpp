// What a write becomes in step 5 of its journey.

#pragma once

#include <optional>

#include "highwater/buffer/byte_buf.hpp"
#include "highwater/channel/release.hpp"
#include "highwater/loop/promise.hpp"
#include "highwater/trace/traced.hpp"

namespace highwater {

/// Netty: ChannelOutboundBuffer.Entry. One write in the outbound buffer's list, which owns it.
class Entry final : public Recyclable {
public:
    /// An entry from the pool, linked to nothing. Its charge is `estimate` and the release's
    /// overhead, which stands for the memory that the entry itself takes in a JVM.
    [[nodiscard]] static Entry* new_instance(const Release& release, Ref<Message> message,
                                             ByteCount estimate, const Promise& promise);

    /// Releases the message and leaves an empty buffer in its place. Returns the charge, which the
    /// caller must refund; from now on the entry costs nothing.
    [[nodiscard]] ByteCount cancel();

    /// Back to the pool. The entry must not be touched afterwards.
    void recycle();

    /// From here to the end of the caller's frame, events concern this entry.
    void focus_trace() const { trace::focus(trace_message_, trace_id); }

    trace::Traced<Entry*, trace::EventKind::entry_next_set> next;
    Ref<Message> message;
    Promise promise;
    ByteCount pending_size = 0;  ///< Its charge towards the water marks.
    ByteCount total = 0;         ///< The message's bytes when it was added.
    trace::Traced<ByteCount, trace::EventKind::entry_progressed> progress;  ///< Of those, sent.
    bool cancelled = false;

    /// 4.0.29 only: the reader index at which a composite's slices were fixed.
    std::optional<ByteCount> first_gathered_at;

    trace::Id trace_id = 0;

private:
    [[gnu::cold, gnu::noinline]] void trace_as_new();

    trace::Id trace_message_ = 0;
};

}  // namespace highwater
