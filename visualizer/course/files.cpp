#include "visualizer/course/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <system_error>

#include "visualizer/course/course_error.hpp"

namespace highwater::course {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() { return {errno, std::generic_category()}; }

[[noreturn]] void fail(std::string_view verb, const fs::path& file, std::error_code cause) {
    throw CourseError(fmt::format("Cannot {} {}: {}.", verb, file.string(), cause.message()));
}

void create_folder(const fs::path& folder) {
    std::error_code error;
    fs::create_directories(folder, error);
    if (error) {
        fail("create the folder", folder, error);
    }
}

int open_folder(const fs::path& folder) {
    create_folder(folder);
    return ::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
}

bool write_all(int descriptor, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
        if (written < 0) {
            return false;
        }
        bytes.remove_prefix(static_cast<std::size_t>(written));
    }
    return true;
}

}  // namespace

std::string read_file(const fs::path& file) {
    std::error_code error;
    const auto size = fs::file_size(file, error);
    if (error || size > max_file_bytes) {
        fail("read", file, error ? error : make_error_code(std::errc::file_too_large));
    }
    std::ifstream in(file, std::ios::binary);
    if (!in) {
        fail("read", file, last_error());
    }
    return {std::istreambuf_iterator<char>(in), {}};
}

void write_atomically(const fs::path& file, std::string_view bytes) {
    create_folder(file.parent_path());
    const std::string draft = fmt::format("{}.{}.part", file.string(), ::gettid());
    const Descriptor out(::open(draft.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
    if (out.number() < 0 || !write_all(out.number(), bytes) || ::fsync(out.number()) != 0 ||
        std::rename(draft.c_str(), file.c_str()) != 0) {
        const std::error_code cause = last_error();
        ::unlink(draft.c_str());
        fail("write", file, cause);
    }
}

fs::path write_without_overwriting(const fs::path& wanted, std::string_view bytes) {
    fs::path file = wanted;
    std::error_code absent;
    for (int number = 2; fs::exists(fs::symlink_status(file, absent)); ++number) {
        if (fs::file_size(file, absent) == bytes.size() && read_file(file) == bytes) {
            return file;
        }
        file.replace_filename(
            fmt::format("{}-{}{}", wanted.stem().string(), number, wanted.extension().string()));
    }
    write_atomically(file, bytes);
    return file;
}

Descriptor::~Descriptor() {
    if (number_ >= 0) {
        ::close(number_);
    }
}

FolderLock::FolderLock(const fs::path& folder) : folder_(open_folder(folder)) {
    if (folder_.number() < 0 || ::flock(folder_.number(), LOCK_EX) != 0) {
        fail("lock", folder, last_error());
    }
}

TemporaryFolder::TemporaryFolder() {
    std::error_code error;
    std::string name = fs::absolute(fs::temp_directory_path(error) / "highwater-XXXXXX");
    if (error || ::mkdtemp(name.data()) == nullptr) {
        fail("create a folder in", "TMPDIR", error ? error : last_error());
    }
    path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

}  // namespace highwater::course
