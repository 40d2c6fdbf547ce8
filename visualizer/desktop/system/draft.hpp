#pragma once

#include <mutex>
#include <string>

namespace highwater::desktop {

/// The name of a file that is being written, and is removed unless it has been renamed by the end:
/// the end of the scope, or of the program through Ctrl-C or its like. There is one at a time.
class Draft {
public:
    explicit Draft(std::string path);
    ~Draft();
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;

    [[nodiscard]] const char* path() const { return path_.c_str(); }

private:
    std::unique_lock<std::mutex> turn_;
    std::string path_;
};

}  // namespace highwater::desktop
