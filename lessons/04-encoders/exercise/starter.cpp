// A frame is   magic (2 bytes)   version (1)   type (1)   length of the body (4)   body
//
// A Request and a Response each hold their body in a std::string called `json`. The header below
// also gives you frame_magic, frame_version, request_type, response_type, header_bytes and
// max_body_bytes.
//
//     out.write_byte(n), write_short(n), write_int(n)    1, 2 and 4 bytes
//     out.write_string(text)                             its bytes, and no length
//     context.allocator().direct_buffer(size)            a new buffer; also heap_buffer(size)
//     throw std::length_error("why");                    fails the write's promise
//     pipeline.add_last("name", std::make_shared<RequestEncoder>());      also add_first
#include <memory>
#include <stdexcept>

#include "lessons/04-encoders/exercise/frames.hpp"

namespace highwater::lessons {
namespace {

class RequestEncoder : public MessageToByteEncoder<Request> {
    // Writes one frame, or throws if the body is longer than max_body_bytes.
    void encode(ChannelHandlerContext& context, const Request& request, ByteBuf& out) override {
        // TODO
    }

    // Gives encode its `out`: a direct buffer of exactly the frame's size.
    Ref<ByteBuf> allocate_buffer(ChannelHandlerContext& context, const Request& request,
                                 bool prefer_direct) override {
        // TODO: this is the default, of 256 bytes.
        return context.allocator().direct_buffer();
    }
};

// TODO: the same for a Response.

}  // namespace

// The pipeline already holds the service, which writes through its own context. Each handler needs
// a name of its own.
void add_frame_encoders(ChannelPipeline& pipeline) {
    // TODO
}

}  // namespace highwater::lessons
