// Before each chunk's journey: reading it, on the executor of the ChunkedWriteHandler.

#include "highwater/handler/chunked_input.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace highwater {

ChunkedFile::ChunkedFile(std::string path, ByteCount offset, ByteCount count, ByteCount chunk_size)
    : region_(make_ref<FileRegion>(std::move(path), offset, count)), chunk_size_(chunk_size) {
    if (chunk_size < 1) {
        throw std::invalid_argument("the chunk size must be at least 1");
    }
}

// Netty: ChunkedNioFile.readChunk. The read blocks, so a slow disk holds the executor up.
Ref<Message> ChunkedFile::read_chunk(const ByteBufAllocator& allocator) {
    if (is_end_of_input()) {
        return nullptr;
    }
    Ref<ByteBuf> chunk = allocator.direct_buffer(std::min(chunk_size_, region_->remaining()));
    const ByteCount count = region_->read(region_->position(), chunk->writable_span());
    if (count == 0) {
        region_->check_file_size();
    }
    chunk->advance_writer(count);
    region_->advance(count);
    return chunk;
}

}  // namespace highwater
