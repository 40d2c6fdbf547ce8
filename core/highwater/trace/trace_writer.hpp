#pragma once

#include <cstddef>
#include <iosfwd>
#include <string>
#include <vector>

#include "highwater/trace/recorder.hpp"
#include "highwater/trace/trace.hpp"

namespace highwater::trace {

/// The version of the `.hwtrace` format, which docs/trace-format.md describes.
inline constexpr int format_version = 2;

/// Writes a trace file line by line. On a stream with std::unitbuf, a crash loses no event.
/// Errors are left in the stream's state.
class TraceWriter final : public Sink {
public:
    TraceWriter(std::ostream& out, const Header& header);

    void accept(const Event& event, const Tables& tables) override;

private:
    void define_new_rows(const Tables& tables);

    std::ostream& out_;
    std::string lines_;
    std::vector<std::string> quoted_names_;
    std::size_t sites_defined_ = 1;
    std::size_t frames_defined_ = 1;
};

void write_trace(std::ostream& out, const Trace& trace);

/// Internal: quoted and escaped. Bytes that are not UTF-8 become U+FFFD.
[[nodiscard]] std::string json_string(const std::string& text);

}  // namespace highwater::trace
