#include <memory>
#include <stdexcept>

#include "lessons/04-encoders/exercise/frames.hpp"

namespace highwater::lessons {
namespace {

template <typename T, std::uint8_t Type>
class FrameEncoder : public MessageToByteEncoder<T> {
    void encode(ChannelHandlerContext& /*context*/, const T& message, ByteBuf& out) override {
        if (message.json.size() > max_body_bytes) {
            throw std::length_error("the body is too long for a frame");
        }
        out.write_short(frame_magic).write_byte(frame_version).write_byte(Type);
        out.write_int(static_cast<std::uint32_t>(message.json.size()));
        out.write_string(message.json);
    }

    Ref<ByteBuf> allocate_buffer(ChannelHandlerContext& context, const T& message,
                                 bool /*prefer_direct*/) override {
        return context.allocator().direct_buffer(header_bytes + std::ssize(message.json));
    }
};

}  // namespace

// At the head's end, where the writes of every other handler pass.
void add_frame_encoders(ChannelPipeline& pipeline) {
    pipeline.add_first("requests", std::make_shared<FrameEncoder<Request, request_type>>());
    pipeline.add_first("responses", std::make_shared<FrameEncoder<Response, response_type>>());
}

}  // namespace highwater::lessons
