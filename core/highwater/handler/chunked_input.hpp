// A message that sets out on its journey a piece at a time.

#pragma once

#include <string>

#include "highwater/buffer/allocator.hpp"
#include "highwater/buffer/file_region.hpp"

namespace highwater {

/// Netty: ChunkedInput. A stream that is too large to hold in memory. Write it like any message;
/// a ChunkedWriteHandler takes a chunk from it whenever the channel is writable. Its destructor
/// is Netty's close().
class ChunkedInput : public Message {
public:
    /// The next chunk, or null if there is none: at the end, or not yet. In the second case, call
    /// ChunkedWriteHandler::resume_transfer when there is one.
    [[nodiscard]] virtual Ref<Message> read_chunk(const ByteBufAllocator& allocator) = 0;
    [[nodiscard]] virtual bool is_end_of_input() const = 0;

    /// For progress listeners: the bytes in all, or -1 if unknown, and the bytes read so far.
    [[nodiscard]] virtual ByteCount length() const = 0;
    [[nodiscard]] virtual ByteCount progress() const = 0;

    /// What has not been read yet is not in memory.
    [[nodiscard]] ByteCount weight_for_trace() const override { return 0; }
};

/// Netty: ChunkedNioFile. Unlike a FileRegion's, its bytes pass through the handlers.
class ChunkedFile final : public ChunkedInput {
public:
    /// A file that cannot be read, or is too short, fails the write.
    ChunkedFile(std::string path, ByteCount offset, ByteCount count, ByteCount chunk_size = 8192);

    [[nodiscard]] Ref<Message> read_chunk(const ByteBufAllocator& allocator) override;
    [[nodiscard]] bool is_end_of_input() const override { return region_->remaining() == 0; }
    [[nodiscard]] ByteCount length() const override { return region_->count(); }
    [[nodiscard]] ByteCount progress() const override { return region_->transferred(); }

private:
    Ref<FileRegion> region_;
    ByteCount chunk_size_;
};

}  // namespace highwater
