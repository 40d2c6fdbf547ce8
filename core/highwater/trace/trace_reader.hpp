#pragma once

#include <cstddef>
#include <functional>
#include <iosfwd>
#include <string>

#include "highwater/trace/trace.hpp"

namespace highwater::trace {

struct LoadedTrace {
    Trace trace;
    std::size_t unknown_events = 0;  ///< Lines of kinds that this version does not know, skipped.
    bool cut_off = false;            ///< The file ended inside a line, which was left out.
};

/// Every index in the result is valid. Throws InputError, which cites `file_name`.
/// Now and then `on_progress` hears how many bytes have been read; it may throw to stop.
[[nodiscard]] LoadedTrace read_trace(std::istream& in, const std::string& file_name,
                                     const std::function<void(std::size_t)>& on_progress = {});

}  // namespace highwater::trace
