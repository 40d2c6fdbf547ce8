#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "highwater/buffer/message.hpp"

namespace highwater {

/// Netty: DefaultFileRegion. A part of a file that the kernel sends without copying it through
/// this process. The file opens when it is first needed and closes with the last reference.
/// Errors are thrown as std::system_error.
class FileRegion : public Message {
public:
    FileRegion(std::string path, ByteCount offset, ByteCount count);

    [[nodiscard]] ByteCount count() const { return count_; }
    [[nodiscard]] ByteCount transferred() const { return transferred_; }
    [[nodiscard]] ByteCount remaining() const { return count_ - transferred_; }

    // The rest serves sockets and the write loop.

    /// Where in the file the next transfer starts.
    [[nodiscard]] ByteCount position() const { return offset_ + transferred_; }
    void advance(ByteCount bytes) { transferred_ += bytes; }
    [[nodiscard]] int descriptor();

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
    ByteCount transferred_ = 0;
    int descriptor_ = -1;
};

/// The message as a file region; null if it is something else, or null itself.
[[nodiscard]] inline FileRegion* as_file(Message* message) {
    const bool is_file = message != nullptr && message->form() == MessageForm::file;
    return is_file ? static_cast<FileRegion*>(message) : nullptr;
}

}  // namespace highwater
