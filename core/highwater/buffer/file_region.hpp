// The other thing that a socket can take. It makes the same journey as a buffer, but counts for no
// bytes, and in step 7 needs a system call of its own.

#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <mutex>
#include <span>
#include <string>

#include "highwater/buffer/message.hpp"

namespace highwater {

/// Netty: DefaultFileRegion. A part of a file that the kernel sends without copying it through
/// this process. The file opens when it is first needed and closes with the last reference.
/// Errors are thrown as std::system_error.
///
/// Unlike Netty's, one region may be written to several channels: each sends all of it.
class FileRegion : public Message {
public:
    FileRegion(std::string path, ByteCount offset, ByteCount count);

    [[nodiscard]] ByteCount count() const { return count_; }
    /// Of several writes, these two tell of the one that is furthest.
    [[nodiscard]] ByteCount transferred() const { return std::max(sent_, sent_by_copies_.load()); }
    [[nodiscard]] ByteCount remaining() const { return count_ - transferred(); }

    // The rest serves sockets and the write loop.

    /// Where in the file the next transfer starts.
    [[nodiscard]] ByteCount position() const { return offset_ + sent_; }
    void advance(ByteCount bytes);
    [[nodiscard]] int descriptor();

    /// The same region of the same open file, with a position of its own. From any thread.
    [[nodiscard]] Ref<FileRegion> duplicate();

    /// For a socket that has no sendfile. Returns the bytes read: none at the end of the file.
    [[nodiscard]] virtual ByteCount read(ByteCount from, std::span<std::byte> into);

    /// A transfer of no bytes means a full socket, unless this finds the file too short and throws.
    virtual void check_file_size();

protected:
    ~FileRegion() override;

private:
    std::string path_;
    ByteCount offset_;
    ByteCount count_;
    ByteCount sent_ = 0;
    std::atomic<ByteCount> sent_by_copies_{0};
    Ref<FileRegion> original_;  // Null unless this is a duplicate.

    std::mutex opening_;  // Duplicates on several loops may all need the file at once.
    int descriptor_ = -1;
};

/// Java's `instanceof FileRegion` and cast in one: null if the message is something else, or null.
[[nodiscard]] inline FileRegion* as_file(Message* message) {
    const bool is_file = message != nullptr && message->form() == MessageForm::file;
    return is_file ? static_cast<FileRegion*>(message) : nullptr;
}

}  // namespace highwater
