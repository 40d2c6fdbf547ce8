// What travels, from the first step of the journey to the last.

#pragma once

#include <atomic>
#include <cstdint>

#include "highwater/buffer/ref.hpp"
#include "highwater/trace/event.hpp"

namespace highwater {

/// A number of bytes. It is signed, as in Java, so that differences need no care.
using ByteCount = std::int64_t;

using trace::MessageForm;

class ByteBuf;

/// Whatever can be written to a channel, where Netty takes any Object. Derive your own types from
/// it and make them with make_ref. Only a ByteBuf or a FileRegion can go to the socket, so an
/// encoder has to turn everything else into bytes on the way.
class Message : public ReferenceCounted {
public:
    Message() = default;

    /// Direct, heap, composite, file or object. It stands in for Java's `instanceof`.
    [[nodiscard]] MessageForm form() const { return form_; }

    /// The buffer inside, for a type that wraps one (Netty: ByteBufHolder). Such a message counts
    /// towards the water marks with its real size.
    [[nodiscard]] virtual const ByteBuf* content() const { return nullptr; }

    /// The bytes that an object keeps in memory, or -1 if it cannot say. By default, those of its
    /// content(). Only the viewer shows it: the water marks never ask.
    [[nodiscard]] virtual ByteCount weight_for_trace() const;

    /// Internal: which write of the trace this message belongs to. Relaxed: it is only a label.
    [[nodiscard]] trace::Id trace_id() const { return trace_id_.load(std::memory_order_relaxed); }
    void set_trace_id(trace::Id id) { trace_id_.store(id, std::memory_order_relaxed); }

protected:
    /// What becomes of the message once nobody refers to it.
    virtual void dispose() noexcept { delete this; }

private:
    friend class ByteBuf;
    friend class FileRegion;

    explicit Message(MessageForm form) : form_(form) {}
    void deallocate() noexcept final;

    std::atomic<trace::Id> trace_id_{0};
    MessageForm form_ = MessageForm::object;
};

}  // namespace highwater
