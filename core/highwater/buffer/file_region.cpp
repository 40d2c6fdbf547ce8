// A region's file, which is opened, checked and read on the loop, in step 7 of the journey.

#include "highwater/buffer/file_region.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <limits>
#include <stdexcept>
#include <system_error>
#include <utility>

namespace highwater {
namespace {

template <typename Result>
Result checked(Result result, const std::string& path) {
    if (result < 0) {
        throw std::system_error(errno, std::generic_category(), path);
    }
    return result;
}

}  // namespace

FileRegion::FileRegion(std::string path, ByteCount offset, ByteCount count)
    : Message(MessageForm::file), path_(std::move(path)), offset_(offset), count_(count) {
    if (offset < 0 || count < 0 || count > std::numeric_limits<ByteCount>::max() - offset) {
        throw std::out_of_range("a file region's offset or count is out of range");
    }
}

FileRegion::~FileRegion() {
    if (descriptor_ >= 0) {
        ::close(descriptor_);
    }
}

Ref<FileRegion> FileRegion::duplicate() {
    auto copy = make_ref<FileRegion>("", offset_, count_);
    copy->sent_ = sent_;
    copy->original_ = original_ ? original_ : Ref(*this);
    return copy;
}

void FileRegion::advance(ByteCount bytes) {
    sent_ += bytes;
    if (original_) {
        std::atomic<ByteCount>& furthest = original_->sent_by_copies_;
        for (ByteCount seen = furthest;
             seen < sent_ && !furthest.compare_exchange_weak(seen, sent_);) {
        }
    }
}

// Netty: DefaultFileRegion.open. It waits until the socket is ready for the file, so that a long
// list of regions holds no descriptors. A missing file is therefore a write error.
int FileRegion::descriptor() {
    if (original_) {
        return original_->descriptor();
    }
    const std::scoped_lock lock(opening_);
    if (descriptor_ < 0) {
        descriptor_ = checked(::open(path_.c_str(), O_RDONLY | O_CLOEXEC), path_);
    }
    return descriptor_;
}

ByteCount FileRegion::read(ByteCount from, std::span<std::byte> into) {
    if (original_) {
        return original_->read(from, into);
    }
    return checked(::pread(descriptor(), into.data(), into.size(), from), path_);
}

// Netty: DefaultFileRegion.validate. Without it, the loop would wait for room that it has already.
void FileRegion::check_file_size() {
    if (original_) {
        original_->check_file_size();
        return;
    }
    struct stat status {};
    checked(::fstat(descriptor(), &status), path_);
    if (offset_ + count_ > status.st_size) {
        throw std::system_error(std::make_error_code(std::errc::io_error),
                                path_ + " is shorter than the region to send");
    }
}

}  // namespace highwater
