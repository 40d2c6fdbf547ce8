#include "visualizer/desktop/system/disk.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <system_error>
#include <tuple>

#include "visualizer/base/user_error.hpp"
#include "visualizer/desktop/system/descriptor.hpp"
#include "visualizer/desktop/system/draft.hpp"
#include "visualizer/text/file_words.hpp"

namespace highwater::desktop {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() { return {errno, std::generic_category()}; }

[[noreturn]] void fail(words::Failure sentence, const fs::path& file, std::error_code cause) {
    throw UserError(sentence(file.string(), cause.message()));
}

void create_folder(const fs::path& folder) {
    std::error_code error;
    fs::create_directories(folder, error);
    if (error) {
        fail(words::cannot_create, folder, error);
    }
}

/// Waits until a file, or a folder's list of names, is on the disk.
bool reach_disk(const fs::path& path) {
    const Descriptor opened(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
    return opened.number() >= 0 && ::fsync(opened.number()) == 0;
}

/// In the nearest folder that exists, so that none is made for a file that is never finished.
std::string draft_name_for(const fs::path& file) {
    fs::path folder = file.parent_path();
    for (std::error_code ignored; folder.has_relative_path() && !fs::exists(folder, ignored);) {
        folder = folder.parent_path();
    }
    constexpr std::size_t room_for_name = 200;
    return folder /
           fmt::format("{}.{}.part", file.filename().string().substr(0, room_for_name), ::gettid());
}

/// A draft that replaces a file is private until it has that file's owner and mode.
bool create_draft(const char* draft, bool replaces) {
    ::unlink(draft);
    const mode_t mode = replaces ? 0600 : 0666;
    return Descriptor(::open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode)).number() >= 0;
}

/// Only root may give a file away, and some file systems have no modes, so this may fail.
void pass_on_rights(const struct stat& old, const char* draft) {
    if (::chown(draft, old.st_uid, old.st_gid) != 0) {
        std::ignore = ::chown(draft, static_cast<uid_t>(-1), old.st_gid);
    }
    ::chmod(draft, old.st_mode & ACCESSPERMS);
}

}  // namespace

FileStatus Disk::status(const Path& file) {
    using Kind = FileStatus::Kind;
    struct stat found {};
    if (::stat(file.c_str(), &found) != 0) {
        if (::lstat(file.c_str(), &found) == 0) {
            return {Kind::broken_link};
        }
        return {errno == ENOENT || errno == ENOTDIR ? Kind::missing : Kind::unknown};
    }
    const mode_t mode = found.st_mode;
    return {S_ISREG(mode)   ? Kind::file
            : S_ISDIR(mode) ? Kind::folder
            : S_ISCHR(mode) ? Kind::device
                            : Kind::pipe,
            ::access(file.c_str(), R_OK) == 0,
            static_cast<std::size_t>(found.st_size),
            found.st_mtim.tv_sec * 1'000'000'000 + found.st_mtim.tv_nsec,
            {found.st_dev, found.st_ino}};
}

std::vector<fs::path> Disk::list(const Path& folder, std::error_code& error) {
    std::vector<Path> files;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        files.push_back(entry->path());
    }
    return files;
}

fs::path Disk::resolve(const Path& file) {
    std::error_code error;
    const Path resolved = fs::weakly_canonical(fs::absolute(file, error), error);
    return error ? file : resolved;
}

fs::path Disk::current_folder() { return fs::current_path(); }

std::string Disk::read(const Path& file) {
    std::error_code error;
    const auto size = fs::file_size(file, error);
    if (error || size > max_file_bytes) {
        fail(words::cannot_read, file, error ? error : make_error_code(std::errc::file_too_large));
    }
    std::ifstream in(file, std::ios::binary);
    if (!in) {
        fail(words::cannot_read, file, last_error());
    }
    std::string bytes;
    std::array<char, 16'384> chunk{};
    while (const std::streamsize count = in.rdbuf()->sgetn(chunk.data(), chunk.size())) {
        bytes.append(chunk.data(), static_cast<std::size_t>(count));
    }
    return bytes;
}

void Disk::write(const Path& file, const Contents& contents) {
    if (std::ranges::any_of(file,
                            [](const fs::path& name) { return name.native().size() > NAME_MAX; })) {
        fail(words::cannot_save, file, make_error_code(std::errc::filename_too_long));
    }
    struct stat old {};
    const bool replaces = ::stat(file.c_str(), &old) == 0;
    const Draft draft(draft_name_for(file));
    if (!create_draft(draft.path(), replaces)) {
        fail(words::cannot_save, file, last_error());
    }
    std::ofstream out(draft.path(), std::ios::binary);
    contents(out);
    out.close();
    if (!out || !reach_disk(draft.path())) {
        fail(words::cannot_save, file, last_error());
    }
    if (replaces) {
        pass_on_rights(old, draft.path());
    }
    create_folder(file.parent_path());
    if (std::rename(draft.path(), file.c_str()) != 0) {
        fail(words::cannot_save, file, last_error());
    }
}

void Disk::settle(const Path& folder) { reach_disk(folder); }

void Disk::remove(const Path& file) { ::unlink(file.c_str()); }

std::shared_ptr<void> Disk::lock(const Path& folder) {
    create_folder(folder);
    auto opened =
        std::make_shared<Descriptor>(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    if (opened->number() < 0 || ::flock(opened->number(), LOCK_EX) != 0) {
        fail(words::cannot_lock, folder, last_error());
    }
    return opened;
}

TemporaryFolder::TemporaryFolder() {
    std::error_code error;
    std::string name = fs::absolute(fs::temp_directory_path(error) / "highwater-XXXXXX");
    if (error || ::mkdtemp(name.data()) == nullptr) {
        fail(words::cannot_create_in, "TMPDIR", error ? error : last_error());
    }
    path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

}  // namespace highwater::desktop
