#include "lessons/00-cpp-in-ten-minutes/exercise/byte_meter.hpp"

namespace highwater::lessons {
namespace {

// Reports how many bytes the kernel has taken so far.
//
//  1. Every message is passed on, with its promise. The meter keeps no reference to it.
//  2. When the write of a buffer succeeds, its size is added to the total, and that is reported.
//  3. A write that fails is not counted, and nor is a message that is not a buffer.
//
// You have, in ChannelHandler, this method to override:
//
//     void write(ChannelHandlerContext& context, Ref<Message> message, const Promise& promise)
//
// And these, in the port's spelling:
//
//     as_buffer(message.get())    gives a ByteBuf*, or nullptr for any other kind of message
//     readable_bytes()            of a ByteBuf; a ByteCount
//     add_listener(lambda)        of a Promise; the lambda takes a const Promise&
//     is_success()                of a Promise
//     write(message, promise)     of the context
//     report_(total)              is Java's report.accept(total): report_ is called like a function
class ByteMeter final : public ChannelHandler {
public:
    explicit ByteMeter(ReportTotal report) : report_(std::move(report)) {}

    // TODO: translate this method. Its first line in C++ is in the comment above.
    //
    // @Override
    // public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
    //     ByteBuf buffer = asBuffer(message);
    //     if (buffer != null) {
    //         long size = buffer.readableBytes();
    //         promise.addListener(done -> {
    //             if (done.isSuccess()) {
    //                 total += size;
    //                 report.accept(total);
    //             }
    //         });
    //     }
    //     context.write(message, promise);
    // }

private:
    ReportTotal report_;
    // TODO: and this field.
    //
    // private long total;
};

}  // namespace

std::shared_ptr<ChannelHandler> make_byte_meter(ReportTotal report) {
    return std::make_shared<ByteMeter>(std::move(report));
}

}  // namespace highwater::lessons
