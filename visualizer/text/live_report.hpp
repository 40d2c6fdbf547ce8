#pragma once

#include <cstdint>
#include <deque>
#include <string>

#include "highwater/live/connection.hpp"
#include "visualizer/text/terminal.hpp"

// What `live --text` prints. Each text ends with a newline.
namespace highwater::text {

[[nodiscard]] std::string live_introduction(const live::Settings& settings, ByteCount memory_cap);
[[nodiscard]] std::string live_conclusion(const live::Settings& settings, const live::Status& last);
[[nodiscard]] std::string live_saved(const std::string& path, std::int64_t saved, std::int64_t all);

class LiveTable {
public:
    explicit LiveTable(Terminal terminal) : terminal_(terminal) {}

    [[nodiscard]] std::string heading() const;
    /// Empty if there is no news, or the last row was only a moment ago.
    [[nodiscard]] std::string row(double seconds, const live::Status& status, bool is_last);

private:
    struct Sample {
        double seconds = 0;
        live::Status status{.writable = true};
    };

    Terminal terminal_;
    std::deque<Sample> last_second_{1};
    Sample printed_;
    std::string printed_figures_;
};

}  // namespace highwater::text
