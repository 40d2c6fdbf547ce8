#include "highwater/live/settings.hpp"

#include <stdexcept>

#include "highwater/text/live_settings_words.hpp"

namespace highwater::live {
namespace {

void expect_within(text::Words what, ByteCount value, ByteCount least, ByteCount most) {
    if (value < least || value > most) {
        throw std::runtime_error(words::setting_out_of_range(what, value, least, most));
    }
}

}  // namespace

void Settings::check() const {
    expect_within(words::live_message, message_size, min_message_size, max_message_size);
    expect_within(words::live_write_rate, write_rate, 0, max_rate);
    expect_within(words::live_read_rate, read_rate, 0, max_rate);
    expect_within(words::live_high_mark, water_marks.high, 0, max_high_mark);
    expect_within(words::live_low_mark, water_marks.low, 0, water_marks.high);
    expect_within(words::live_send_buffer, send_buffer_size, min_send_buffer_size,
                  max_send_buffer_size);
}

}  // namespace highwater::live
