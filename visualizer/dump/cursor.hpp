#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string_view>
#include <utility>
#include <vector>

#include "visualizer/base/storage.hpp"

namespace highwater::dump {

using ObjectId = std::uint64_t;

/// The dump ends here, or makes no sense from here on.
struct BrokenOff {
    bool is_damaged = false;
};

/// HPROF's numbers are big-endian.
[[nodiscard]] inline std::uint64_t number_in(std::string_view bytes) {
    std::uint64_t number = 0;
    for (const char byte : bytes) {
        number = number << 8U | static_cast<unsigned char>(byte);
    }
    return number;
}

/// A place in a dump. Whatever would pass the end throws BrokenOff.
class Cursor {
public:
    /// `on_read` is called before each read of the file.
    Cursor(Input& input, std::function<void()> on_read);

    [[nodiscard]] std::uint64_t position() const { return window_position_ + next_; }
    [[nodiscard]] bool is_at_end();
    void go_to(std::uint64_t position);

    /// Valid until the next call.
    [[nodiscard]] std::string_view take(std::size_t count) {
        if (count > filled_ - next_ && !refill(count)) {
            throw BrokenOff{};
        }
        return {window_.data() + std::exchange(next_, next_ + count), count};
    }

    void skip(std::uint64_t count) {
        if (count <= filled_ - next_) {
            next_ += count;
        } else {
            go_to(position() + count - 1);
            static_cast<void>(take(1));  // To seek does not show where a file ends.
        }
    }

    template <std::size_t Bytes>
    [[nodiscard]] std::uint64_t number() {
        return number_in(take(Bytes));
    }

    [[nodiscard]] ObjectId id() { return id_size == 8 ? number<8>() : number<4>(); }

    std::size_t id_size = 8;

private:
    [[nodiscard]] bool refill(std::size_t least);

    Input& input_;
    std::function<void()> on_read_;
    std::vector<char> window_;
    std::uint64_t window_position_ = 0;
    std::size_t next_ = 0;
    std::size_t filled_ = 0;
};

}  // namespace highwater::dump
