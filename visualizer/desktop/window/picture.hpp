#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace highwater::desktop {

struct Picture {
    int width = 0;
    int height = 0;
    std::vector<std::uint32_t> pixels;  ///< From the top left; red, green, blue and alpha bytes.
};

/// The bytes of a PNG file.
[[nodiscard]] std::string encode_png(const Picture& picture);

/// Builds an animated PNG that loops. Each frame stores only what differs from the one before.
class Animation {
public:
    /// REQUIRES: all pictures have one size.
    void add(const Picture& picture, int milliseconds);
    /// REQUIRES: there is a picture.
    [[nodiscard]] std::string encode() const;

private:
    struct Frame {
        std::string compressed;
        int milliseconds = 0;
    };

    Picture latest_;
    std::vector<Frame> frames_;
};

}  // namespace highwater::desktop
