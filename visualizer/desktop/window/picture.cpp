#include "visualizer/desktop/window/picture.hpp"

#include <zlib.h>

#include <cstddef>
#include <new>
#include <string_view>

// Debian has no library that writes animated PNGs, and a still one is the same chunks less three.
namespace highwater::desktop {
namespace {

std::string big_endian(std::size_t number, int bytes = 4) {
    std::string result;
    for (int shift = 8 * (bytes - 1); shift >= 0; shift -= 8) {
        result += static_cast<char>(number >> shift);
    }
    return result;
}

const Bytef* bytes_of(std::string_view text) { return reinterpret_cast<const Bytef*>(text.data()); }

std::string chunk(std::string_view type, const std::string& data) {
    const std::string body = std::string(type) + data;
    return big_endian(data.size()) + body + big_endian(crc32_z(0, bytes_of(body), body.size()));
}

std::string size_of(const Picture& picture) {
    return big_endian(static_cast<std::size_t>(picture.width)) +
           big_endian(static_cast<std::size_t>(picture.height));
}

std::string opening(const Picture& picture) {
    const std::string eight_bit_rgba("\x08\x06\0\0\0", 5);
    return "\x89PNG\r\n\x1a\n" + chunk("IHDR", size_of(picture) + eight_bit_rgba);
}

std::string compressed(const Picture& picture) {
    const std::size_t row_bytes = sizeof(std::uint32_t) * static_cast<std::size_t>(picture.width);
    const std::string_view pixels(reinterpret_cast<const char*>(picture.pixels.data()),
                                  sizeof(std::uint32_t) * picture.pixels.size());
    std::string rows;
    for (std::size_t start = 0; start < pixels.size(); start += row_bytes) {
        rows += '\0';  // No filter, which suits flat colours.
        rows += pixels.substr(start, row_bytes);
    }
    uLongf size = compressBound(rows.size());
    std::string result(size, '\0');
    if (compress(reinterpret_cast<Bytef*>(result.data()), &size, bytes_of(rows), rows.size()) !=
        Z_OK) {
        throw std::bad_alloc();
    }
    result.resize(size);
    return result;
}

}  // namespace

std::string encode_png(const Picture& picture) {
    return opening(picture) + chunk("IDAT", compressed(picture)) + chunk("IEND", "");
}

void Animation::add(const Picture& picture, int milliseconds) {
    if (!frames_.empty() && picture.pixels == latest_.pixels) {
        frames_.back().milliseconds += milliseconds;
        return;
    }
    Picture changes = picture;
    for (std::size_t index = 0; index < latest_.pixels.size(); ++index) {
        if (changes.pixels[index] == latest_.pixels[index]) {
            changes.pixels[index] = 0;
        }
    }
    frames_.push_back({compressed(changes), milliseconds});
    latest_ = picture;
}

std::string Animation::encode() const {
    const std::string endlessly = big_endian(0);
    const std::string at_the_corner = big_endian(0) + big_endian(0);
    const std::string drawn_over_the_last("\0\x01", 2);
    std::string file = opening(latest_) + chunk("acTL", big_endian(frames_.size()) + endlessly);
    std::size_t sequence = 0;
    for (const Frame& frame : frames_) {
        std::string control = big_endian(sequence++) + size_of(latest_) + at_the_corner;
        control +=
            big_endian(static_cast<std::size_t>(frame.milliseconds), 2) + big_endian(1000, 2);
        file += chunk("fcTL", control + drawn_over_the_last);
        file += &frame == &frames_.front()
                    ? chunk("IDAT", frame.compressed)
                    : chunk("fdAT", big_endian(sequence++) + frame.compressed);
    }
    return file + chunk("IEND", "");
}

}  // namespace highwater::desktop
