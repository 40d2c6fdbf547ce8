// Before any journey: refusing bad settings, as the setters of Netty's DefaultChannelConfig do.

#include "highwater/channel/channel_options.hpp"

#include <stdexcept>

namespace highwater {

void check(WaterMarks marks) {
    if (marks.low < 0 || marks.low > marks.high) {
        throw std::invalid_argument("water marks must satisfy 0 <= low <= high");
    }
}

void check(const ChannelOptions& options) {
    if (options.release == nullptr || options.estimator == nullptr) {
        throw std::invalid_argument("a channel needs a release and an estimator");
    }
    if (options.write_spin_count < 1) {
        throw std::invalid_argument("the write spin count must be at least 1");
    }
    if (options.max_bytes_per_read < 1) {
        throw std::invalid_argument("the most bytes for one read must be at least 1");
    }
    check(options.water_marks);
}

}  // namespace highwater
