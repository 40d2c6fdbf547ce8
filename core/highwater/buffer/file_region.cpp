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

int FileRegion::descriptor() {
    if (descriptor_ < 0) {
        descriptor_ = checked(::open(path_.c_str(), O_RDONLY | O_CLOEXEC), path_);
    }
    return descriptor_;
}

ByteCount FileRegion::read(ByteCount from, std::span<std::byte> into) {
    return checked(::pread(descriptor(), into.data(), into.size(), from), path_);
}

void FileRegion::check_file_size() {
    struct stat status {};
    checked(::fstat(descriptor(), &status), path_);
    if (offset_ + count_ > status.st_size) {
        throw std::system_error(std::make_error_code(std::errc::io_error),
                                path_ + " is shorter than the region to send");
    }
}

}  // namespace highwater
