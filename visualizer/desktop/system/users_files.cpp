// The files that a user names, which may be pipes, devices or gzipped.
#include <fcntl.h>
#include <unistd.h>
#include <zlib.h>

#include <cerrno>
#include <fstream>
#include <iostream>

#include "visualizer/desktop/system/disk.hpp"
#include "visualizer/text/file_words.hpp"

namespace highwater::desktop {

namespace {

namespace fs = std::filesystem;

class GzipInput final : public Input {
public:
    explicit GzipInput(const std::string& file)
        : name_(file == "-" ? words::standard_input : file),
          file_(file == "-" ? gzdopen(::dup(STDIN_FILENO), "rb") : gzopen(file.c_str(), "rbe"),
                gzclose) {
        if (!file_) {
            throw std::system_error(errno, std::generic_category(), name_);
        }
        const std::string path = file == "-" ? "/dev/stdin" : file;
        stored_ = status_of(path);
        is_on_disk_ =
            stored_.is_file() && !path.starts_with("/dev/stdin") && !path.starts_with("/dev/fd/");
    }

    std::size_t read(std::span<char> block) override {
        const int count = gzread(file_.get(), block.data(), static_cast<unsigned>(block.size()));
        int status = Z_OK;
        gzerror(file_.get(), &status);
        if (status == Z_ERRNO) {
            throw std::system_error(errno, std::generic_category(), name_);
        }
        if (count < 0) {
            throw std::runtime_error(words::damaged_gzip(name_));
        }
        is_cut_short_ = is_cut_short_ || status == Z_BUF_ERROR;
        return static_cast<std::size_t>(count);
    }

    void seek(std::uint64_t position) override {
        gzclearerr(file_.get());
        if (gzseek(file_.get(), static_cast<z_off_t>(position), SEEK_SET) < 0) {
            throw std::system_error(errno, std::generic_category(), name_);
        }
    }

    [[nodiscard]] State state() const override {
        const std::size_t size = stored_.is_file() ? stored_.size : 0;
        return {.is_on_disk = is_on_disk_,
                .can_seek = stored_.is_file(),
                .is_device = stored_.kind == FileStatus::Kind::device,
                .is_cut_short = is_cut_short_,
                .least_size = gzdirect(file_.get()) != 0 ? size : 0,
                .share_read = size == 0 ? 0
                                        : static_cast<float>(gzoffset(file_.get())) /
                                              static_cast<float>(size)};
    }

private:
    std::string name_;
    std::unique_ptr<gzFile_s, int (*)(gzFile_s*)> file_;
    FileStatus stored_;
    bool is_on_disk_ = false;
    bool is_cut_short_ = false;
};

[[noreturn]] void fail_to_save(const std::string& file, std::error_code cause) {
    throw std::runtime_error(words::cannot_save(file, cause.message()));
}

}  // namespace

std::unique_ptr<Input> Disk::open(const std::string& file) {
    return std::make_unique<GzipInput>(file);
}

void Disk::save(const std::string& file, const Contents& contents) {
    if (file == "-") {
        contents(std::cout);
        return;
    }
    std::error_code error;
    const fs::file_status link = fs::symlink_status(file, error);
    // /dev/stdout and its like are links to a file that is open already, and must stay that file.
    const bool is_open_already =
        fs::is_symlink(link) && (file.starts_with("/dev/") || file.starts_with("/proc/"));
    if (fs::exists(link) && (is_open_already || !fs::is_regular_file(file, error))) {
        std::ofstream out(file, std::ios::binary | std::ios::app);
        if (out) {
            contents(out);
            out.close();
        }
        if (!out) {
            fail_to_save(file, {errno, std::generic_category()});
        }
        return;
    }
    // Renaming a draft over it would not ask whether the file is read-only.
    if (fs::exists(link) && ::faccessat(AT_FDCWD, file.c_str(), W_OK, AT_EACCESS) != 0) {
        fail_to_save(file, {errno, std::generic_category()});
    }
    const fs::path target = fs::weakly_canonical(fs::absolute(file, error), error);
    if (error) {
        fail_to_save(file, error);
    }
    write(target, contents);
}

}  // namespace highwater::desktop
