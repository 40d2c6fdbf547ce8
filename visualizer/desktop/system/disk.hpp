#pragma once

#include "visualizer/base/storage.hpp"

namespace highwater::desktop {

class Disk : public Storage {
public:
    FileStatus status(const Path& file) override;
    std::vector<Path> list(const Path& folder, std::error_code& error) override;
    Path resolve(const Path& file) override;
    Path current_folder() override;
    std::string read(const Path& file) override;
    void write(const Path& file, const Contents& contents) override;
    void settle(const Path& folder) override;
    void remove(const Path& file) override;
    std::shared_ptr<void> lock(const Path& folder) override;
    // users_files.cpp
    std::unique_ptr<Input> open(const std::string& file) override;
    void save(const std::string& file, const Contents& contents) override;
    // Written by cmake/Embed.cmake.
    std::span<const BuiltInFile> built_in() override;
};

/// A new private folder, removed with all that it holds. Throws UserError.
class TemporaryFolder {
public:
    TemporaryFolder();
    ~TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
};

}  // namespace highwater::desktop
