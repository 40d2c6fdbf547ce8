// Where a write waits, from step 5 of its journey to step 8.

#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "highwater/channel/channel_options.hpp"
#include "highwater/channel/outbound_entry.hpp"
#include "highwater/pool/cache_line.hpp"

namespace highwater {

class Channel;

/// How the pipeline hears that a change of the pending count has changed writability.
enum class Notify : std::uint8_t {
    now,     ///< Handlers run inside the call, and may write, flush or close.
    posted,  ///< They run later, from a task on the channel's loop.
    never,   ///< The channel is closing: the count falls, and the bit stays as it is.
};

/// What one system call is offered.
struct Gathered {
    std::span<const Slice> slices;  ///< Valid until this thread gathers again.
    ByteCount bytes = 0;
};

/// Netty: ChannelOutboundBuffer. The writes that have passed the pipeline and wait for the socket.
///
///     flushed_entry_            unflushed_entry_   tail_entry_
///           |                          |               |
///           v                          v               v
///         [ m1 ] ---> [ m2 ] ---> [ m3 ] --------> [ m4 ] ---> null
///         `--- flushed_ = 2 ---'  `----- waiting for a flush -----'
///
/// It is one list. "Flushed" does not mean sent, only that the write loop may send it.
///
/// Whenever a listener or handler can run, these hold:
///  1. The first `flushed_` entries are the flushed ones; `flushed_entry_` is null if none is.
///  2. `unflushed_entry_` is the entry after them, or null. `tail_entry_` is the last, or null.
///  3. The pending count is the sum of the charges of these entries and of all queued WriteTasks.
///     (An entry that is being removed is still counted while its listeners run.)
///
/// The list belongs to the channel's loop. The count and the unwritable word are for any thread.
class ChannelOutboundBuffer {
public:
    explicit ChannelOutboundBuffer(Channel& channel);
    ~ChannelOutboundBuffer() { discard(); }

    // The list: outbound_list.cpp

    /// Appends an entry, and then charges for it. `size` is the message's estimate.
    void add_message(Ref<Message> message, ByteCount size, const Promise& promise);

    /// Makes every unflushed entry a flushed one, which can no longer be cancelled. One that is
    /// cancelled already is emptied and refunded, but stays in the list.
    void add_flush();

    // The water marks: outbound_water_marks.cpp

    /// Adds to the count. Above the high mark, the channel turns unwritable.
    void increment_pending_outbound_bytes(ByteCount size, Notify notify);
    /// Subtracts from it. Below the low mark, the channel turns writable again.
    void decrement_pending_outbound_bytes(ByteCount size, Notify notify);
    /// Sets or clears one of bits 1 to 31 of the unwritable word. Its event is always posted.
    void set_user_defined_writability(int index, bool writable);

    // Partial writes: outbound_gathering.cpp

    /// The unsent bytes of the flushed entries, up to the first that is not a buffer. It stops at
    /// `max_count` slices, and before a buffer that would take it past `max_bytes`, unless that
    /// is the first. A composite that `max_count` cuts short still counts whole in `bytes`.
    [[nodiscard]] Gathered nio_buffers(std::size_t max_count, ByteCount max_bytes);

    /// The socket has taken `written` bytes. Removes each buffer that is now sent, and any empty
    /// ones that follow, and advances the one that is partly sent.
    void remove_bytes(ByteCount written);

    // Finishing entries: outbound_removal.cpp

    /// Records that `amount` more bytes of the first flushed entry are sent.
    void progress(ByteCount amount);
    /// Completes the first flushed entry with success. False if there is none.
    bool remove();
    void fail_flushed(const Cause& cause, Notify notify);
    /// Fails the unflushed entries. REQUIRES: the buffer is detached, and fail_flushed was called.
    void close(const Cause& cause);
    /// Frees all entries, and leaves their promises open.
    void discard();

    // Questions

    [[nodiscard]] bool is_writable() const { return unwritable_.load() == 0; }
    [[nodiscard]] ByteCount total_pending_write_bytes() const { return total_pending_size_.load(); }
    [[nodiscard]] ByteCount bytes_before_unwritable() const;
    [[nodiscard]] ByteCount bytes_before_writable() const;

    /// These four see only the flushed entries.
    [[nodiscard]] int size() const { return flushed_; }
    [[nodiscard]] bool is_empty() const { return flushed_ == 0; }
    [[nodiscard]] Message* current() const {
        return flushed_entry_ != nullptr ? flushed_entry_->message.get() : nullptr;
    }
    [[nodiscard]] ByteCount current_progress() const;
    /// Visits those that are not cancelled, until the visitor returns false.
    void for_each_flushed_message(const std::function<bool(Message&)>& visit) const;

    [[nodiscard]] Entry* flushed_entry() const { return flushed_entry_; }
    [[nodiscard]] Entry* unflushed_entry() const { return unflushed_entry_; }
    [[nodiscard]] Entry* tail_entry() const { return tail_entry_; }
    [[nodiscard]] std::uint32_t unwritable_bits() const { return unwritable_.load(); }

    /// This thread's array for gathering, emptied. One serves all the channels of a loop.
    [[nodiscard]] static std::vector<Slice>& empty_slice_array();

private:
    using Kind = trace::EventKind;
    using PendingCount = trace::TracedAtomic<ByteCount, Kind::pending_changed>;
    using UnwritableWord = trace::TracedAtomic<std::uint32_t, Kind::unwritable_changed>;

    /// Bit 0 of the unwritable word. The channel is writable only when the whole word is zero.
    static constexpr std::uint32_t water_mark_bit = 1;

    /// Unlinks `entry`, the first flushed one. In outbound_list.cpp.
    void remove_entry(Entry* entry);

    /// Each changes bits of the word, and fires if that makes it zero or no longer zero.
    /// In outbound_water_marks.cpp.
    void set_unwritable(std::uint32_t bits, Notify notify);
    void set_writable(std::uint32_t bits, Notify notify);

    void finish_first_flushed(const Cause& cause, Notify notify);
    void complete(const Promise& promise, const Cause& cause) const;
    [[gnu::noinline]] void fire_channel_writability_changed(Notify notify);
    [[nodiscard]] WaterMarks water_marks() const;

    Channel& channel_;
    const Release& release_;

    trace::Traced<Entry*, Kind::flushed_entry_set> flushed_entry_;
    trace::Traced<Entry*, Kind::unflushed_entry_set> unflushed_entry_;
    trace::Traced<Entry*, Kind::tail_entry_set> tail_entry_;
    trace::Traced<int, Kind::flushed_count_set> flushed_;
    bool in_fail_ = false;

    // The count changes with every write and the word seldom, so each has a cache line to itself.
    alignas(cache_line_bytes) PendingCount total_pending_size_;
    alignas(cache_line_bytes) UnwritableWord unwritable_;
};

}  // namespace highwater
