#include "highwater/live/settings.hpp"

#include <fmt/core.h>

#include <stdexcept>

namespace highwater::live {
namespace {

void expect_within(const char* what, ByteCount value, ByteCount least, ByteCount most) {
    if (value < least || value > most) {
        throw std::runtime_error(
            fmt::format("{} is {}, and must be from {} to {}", what, value, least, most));
    }
}

}  // namespace

void Settings::check() const {
    expect_within("the message size", message_size, min_message_size, max_message_size);
    expect_within("the write rate", write_rate, 0, max_rate);
    expect_within("the read rate", read_rate, 0, max_rate);
    expect_within("the high mark", water_marks.high, 0, max_high_mark);
    expect_within("the low mark", water_marks.low, 0, water_marks.high);
    expect_within("the send buffer size", send_buffer_size, min_send_buffer_size,
                  max_send_buffer_size);
}

}  // namespace highwater::live
