#include "lessons/00-cpp-in-ten-minutes/exercise/byte_meter.hpp"

namespace highwater::lessons {
namespace {

class ByteMeter final : public ChannelHandler {
public:
    explicit ByteMeter(ReportTotal report) : report_(std::move(report)) {}

    void write(ChannelHandlerContext& context, Ref<Message> message,
               const Promise& promise) override {
        const ByteBuf* buffer = as_buffer(message.get());
        if (buffer != nullptr) {
            const ByteCount size = buffer->readable_bytes();
            promise.add_listener([this, size](const Promise& done) {
                if (done.is_success()) {
                    total_ += size;
                    report_(total_);
                }
            });
        }
        context.write(std::move(message), promise);
    }

private:
    ReportTotal report_;
    ByteCount total_ = 0;
};

}  // namespace

std::shared_ptr<ChannelHandler> make_byte_meter(ReportTotal report) {
    return std::make_shared<ByteMeter>(std::move(report));
}

}  // namespace highwater::lessons
