// The bytes that a write carries. They are not copied on the way, unless they are on the heap.

#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "highwater/buffer/message.hpp"

namespace highwater {

/// Contiguous bytes as the kernel takes them (Netty: a java.nio.ByteBuffer).
using Slice = std::span<const std::byte>;

/// Java's collector moves heap memory, so the kernel can be given only direct memory. C++ has no
/// such difference; the port keeps the label so that it copies wherever Netty must.
enum class Memory : std::uint8_t { direct, heap };

/// Netty: ByteBuf.
///
///     0 ......... reader_index ......... writer_index ......... capacity
///       sent already           readable               writable
///
/// Numbers are big-endian. Writing grows the buffer as needed. An index or length out of range
/// throws std::out_of_range. One thread at a time may change a buffer.
///
/// Unlike Netty's, one buffer may be written to several channels: each sends all of it. Leave it
/// unchanged until those writes are done.
class ByteBuf : public Message {
public:
    static constexpr ByteCount max_capacity = std::numeric_limits<std::int32_t>::max();

    /// An unpooled buffer. A ByteBufAllocator gives pooled ones.
    explicit ByteBuf(Memory memory = Memory::direct, ByteCount capacity = 0);

    [[nodiscard]] bool is_direct() const { return direct_; }
    [[nodiscard]] ByteCount reader_index() const { return reader_index_; }
    [[nodiscard]] ByteCount writer_index() const { return writer_index_; }
    [[nodiscard]] ByteCount capacity() const { return capacity_; }
    [[nodiscard]] ByteCount readable_bytes() const { return writer_index_ - reader_index_; }
    [[nodiscard]] bool is_readable() const { return readable_bytes() > 0; }

    ByteBuf& write_byte(std::uint8_t value) { return write_bytes(big_endian(value)); }
    ByteBuf& write_short(std::uint16_t value) { return write_bytes(big_endian(value)); }
    ByteBuf& write_int(std::uint32_t value) { return write_bytes(big_endian(value)); }
    ByteBuf& write_long(std::uint64_t value) { return write_bytes(big_endian(value)); }
    ByteBuf& write_string(std::string_view text) {
        return write_bytes(std::as_bytes(std::span(text)));
    }
    /// Copies the readable bytes of `source`, which stays as it is.
    ByteBuf& write_bytes(const ByteBuf& source);
    ByteBuf& write_bytes(Slice bytes) {
        if (std::ssize(bytes) > capacity_ - writer_index_) {
            grow_and_write(bytes);
        } else if (!bytes.empty()) {
            std::memcpy(data_ + writer_index_, bytes.data(), bytes.size());
            writer_index_ += std::ssize(bytes);
        }
        return *this;
    }

    /// Overwrites four bytes that were written before, such as a length that was not yet known.
    ByteBuf& set_int(ByteCount index, std::uint32_t value);

    [[nodiscard]] std::uint8_t read_byte() { return static_cast<std::uint8_t>(read_number(1)); }
    [[nodiscard]] std::uint16_t read_short() { return static_cast<std::uint16_t>(read_number(2)); }
    [[nodiscard]] std::uint32_t read_int() { return static_cast<std::uint32_t>(read_number(4)); }
    [[nodiscard]] std::uint64_t read_long() { return read_number(8); }
    [[nodiscard]] std::string read_string(ByteCount length);
    void skip_bytes(ByteCount length);

    // Views: the same memory, with indexes of their own. Each keeps this buffer alive, like Netty's
    // retainedDuplicate and retainedSlice. Bytes can be overwritten through one, but not added.

    /// It starts with the same two indexes.
    [[nodiscard]] Ref<ByteBuf> duplicate();
    /// Its index 0 is the reader index here, or else `index`. It must end within the written bytes.
    [[nodiscard]] Ref<ByteBuf> slice() { return slice(reader_index_, readable_bytes()); }
    [[nodiscard]] Ref<ByteBuf> slice(ByteCount index, ByteCount length);
    /// A slice of the next `length` readable bytes, which this buffer then skips.
    [[nodiscard]] Ref<ByteBuf> read_slice(ByteCount length);

    /// Appends the readable bytes to `slices` without copying them: one slice, several for a
    /// composite, and never an empty one (Netty: nioBuffers).
    void append_slices(std::vector<Slice>& slices) const {
        if (data_ == nullptr) {
            append_runs(slices);
        } else if (is_readable()) {
            slices.emplace_back(data_ + reader_index_, static_cast<std::size_t>(readable_bytes()));
        }
    }

    /// Internal: the room after the written bytes, for the kernel to fill, and how much it did.
    [[nodiscard]] std::span<std::byte> writable_span() {
        return {data_ + writer_index_, static_cast<std::size_t>(capacity_ - writer_index_)};
    }
    void advance_writer(ByteCount length) { writer_index_ += length; }

protected:
    /// Starts afresh on memory that somebody else owns.
    void reset(Memory memory, std::byte* data, ByteCount capacity);
    /// Frees the memory that it has grown into, if any. Only reset() may follow.
    void free_grown_memory() { owned_.reset(); }

private:
    friend class ByteBufView;
    friend class CompositeByteBuf;

    struct AsComposite {};
    explicit ByteBuf(AsComposite /*tag*/) : Message(MessageForm::composite) {}

    /// The contiguous bytes from `index` on. REQUIRES: 0 <= index < writer_index().
    [[nodiscard]] virtual std::span<std::byte> run_at(ByteCount index) const;
    virtual void grow_and_write(Slice bytes);

    template <typename Number>
    static std::array<std::byte, sizeof(Number)> big_endian(Number value) {
        std::array<std::byte, sizeof(Number)> bytes{};
        for (std::size_t index = 0; index < bytes.size(); ++index) {
            bytes[index] = static_cast<std::byte>(value >> (8 * (bytes.size() - 1 - index)));
        }
        return bytes;
    }

    [[nodiscard]] std::uint64_t read_number(ByteCount length);
    void append_runs(std::vector<Slice>& slices) const;
    void expect_room_for(ByteCount length) const;

    bool direct_ = false;
    std::byte* data_ = nullptr;  // Null in a composite or a view.
    ByteCount reader_index_ = 0;
    ByteCount writer_index_ = 0;
    ByteCount capacity_ = 0;
    std::unique_ptr<std::byte[]> owned_;
};

/// Java's `instanceof ByteBuf` and cast in one: null if the message is something else, or null.
[[nodiscard]] inline ByteBuf* as_buffer(Message* message) {
    const bool is_buffer = message != nullptr && message->form() != MessageForm::file &&
                           message->form() != MessageForm::object;
    return is_buffer ? static_cast<ByteBuf*>(message) : nullptr;
}

}  // namespace highwater
