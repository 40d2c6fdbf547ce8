#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "highwater/channel/channel.hpp"
#include "highwater/handler/message_to_byte_encoder.hpp"

namespace highwater::lessons {

struct Request : Message {
    std::string json;
};

struct Response : Message {
    std::string json;
};

inline constexpr std::uint16_t frame_magic = 0x4857;
inline constexpr std::uint8_t frame_version = 1;
inline constexpr std::uint8_t request_type = 1;
inline constexpr std::uint8_t response_type = 2;
inline constexpr ByteCount header_bytes = 8;
inline constexpr std::size_t max_body_bytes = 10'000;

void add_frame_encoders(ChannelPipeline& pipeline);

}  // namespace highwater::lessons
