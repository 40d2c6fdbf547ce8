#pragma once

#include <sys/types.h>

#include <filesystem>
#include <string>

namespace highwater::desktop {

/// Digits alone, unless a file has that name.
[[nodiscard]] bool names_a_process(const std::string& argument);

/// A JVM that it is safe to attach to.
struct Target {
    std::string id;
    std::filesystem::path tmp;  ///< Its own /tmp, which may be in a container.
    uid_t user = 0;
};

/// To attach is to send SIGQUIT, which ends any process that does not catch it. So this throws a
/// std::runtime_error for all that /proc does not show to be a ready HotSpot JVM.
[[nodiscard]] Target ready_jvm(const std::string& id);

}  // namespace highwater::desktop
