#include "visualizer/base/storage.hpp"

#include <ostream>

namespace highwater {

using Path = Storage::Path;

FileStatus status_of(const Path& file) { return use<Storage>().status(file); }

bool are_one_file(const Path& one, const Path& other) {
    const FileStatus first = status_of(one);
    const FileStatus second = status_of(other);
    return first.exists() && second.exists() && first.identity == second.identity;
}

Path absolute_path(const Path& file) {
    return file.is_absolute() ? file : use<Storage>().current_folder() / file;
}

std::vector<Path> files_in(const Path& folder) {
    std::error_code ignored;
    return use<Storage>().list(folder, ignored);
}

std::string read_file(const Path& file) { return use<Storage>().read(file); }

bool holds(const Path& file, std::string_view bytes) {
    const FileStatus status = status_of(file);
    return status.is_file() && status.size == bytes.size() && read_file(file) == bytes;
}

void write_atomically(const Path& file, std::string_view bytes) {
    use<Storage>().write(file, [bytes](std::ostream& out) { out << bytes; });
}

Path write_without_overwriting(const Path& wanted, std::string_view bytes) {
    Path file = wanted;
    for (int number = 2; status_of(file).kind > FileStatus::Kind::unknown; ++number) {
        if (holds(file, bytes)) {
            return file;
        }
        file.replace_filename(wanted.stem().string() + "-" + std::to_string(number) +
                              wanted.extension().string());
    }
    write_atomically(file, bytes);
    // A backup must be there before its original is replaced.
    use<Storage>().settle(file.parent_path());
    return file;
}

}  // namespace highwater
