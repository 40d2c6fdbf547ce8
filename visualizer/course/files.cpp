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

/// Waits until a file, or a folder's list of names, is on the disk.
bool reach_disk(const fs::path& path) {
    const Descriptor opened(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
    return opened.number() >= 0 && ::fsync(opened.number()) == 0;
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

bool holds(const fs::path& file, std::string_view bytes) {
    std::error_code absent;
    return fs::file_size(file, absent) == bytes.size() && read_file(file) == bytes;
}

void write_atomically(const fs::path& file, std::string_view bytes) {
    write_atomically(file, [bytes](std::ostream& out) { out << bytes; });
}

void write_atomically(const fs::path& file, const Contents& contents) {
    create_folder(file.parent_path());
    const std::string draft = fmt::format("{}.{}.part", file.string(), ::gettid());
    try {
        std::ofstream out(draft, std::ios::binary);
        if (out) {
            contents(out);
            out.close();
        }
        if (!out || !reach_disk(draft) || std::rename(draft.c_str(), file.c_str()) != 0) {
            fail("write", file, last_error());
        }
    } catch (...) {
        ::unlink(draft.c_str());
        throw;
    }
}

fs::path write_without_overwriting(const fs::path& wanted, std::string_view bytes) {
    fs::path file = wanted;
    std::error_code absent;
    for (int number = 2; fs::exists(fs::symlink_status(file, absent)); ++number) {
        if (holds(file, bytes)) {
            return file;
        }
        file.replace_filename(
            fmt::format("{}-{}{}", wanted.stem().string(), number, wanted.extension().string()));
    }
    write_atomically(file, bytes);
    reach_disk(file.parent_path());  // A backup must be there before its original is replaced.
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
