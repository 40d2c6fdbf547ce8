#include <fmt/core.h>
#include <gtest/gtest.h>

#include <memory>
#include <string>

#include "highwater/sim/simulation.hpp"
#include "lessons/00-cpp-in-ten-minutes/exercise/byte_meter.hpp"
#include "lessons/harness/expect.hpp"
#include "lessons/harness/huge_buffer.hpp"
#include "lessons/harness/recording.hpp"
#include "lessons/harness/vary.hpp"

namespace highwater::lessons {
namespace {

constexpr ByteCount usual_room = 4096;

struct Greeting : Message {};

/// Comes after the meter. It encodes a Greeting, and notes what it is given.
struct NextHandler : ChannelHandler {
    void write(ChannelHandlerContext& context, Ref<Message> message,
               const Promise& promise) override {
        ++messages;
        references = message->ref_count();
        if (as_buffer(message.get()) == nullptr) {
            const Ref<ByteBuf> encoded = context.channel().allocator().direct_buffer();
            encoded->write_string("hello");
            message = encoded;
        }
        context.write(std::move(message), promise);
    }

    int messages = 0;
    int references = 0;
};

/// One channel with a meter, and what that reports.
class Metered {
public:
    explicit Metered(sim::Simulation& sim, sim::SocketOptions socket = {usual_room})
        : sim_(sim),
          connection_(sim.connect({.socket = socket, .init = [this](Channel& channel) {
                                       channel.pipeline().add_last("next", next_);
                                       channel.pipeline().add_last(
                                           "meter", make_byte_meter([this](ByteCount total) {
                                               ++reports_;
                                               total_ = total;
                                           }));
                                   }})) {}

    Promise write(ByteCount size) {
        return write(fmt::format("a buffer of {} bytes", size),
                     sim_.buffer(std::string(static_cast<std::size_t>(size), 'x')));
    }

    Promise write(std::string_view what, Ref<Message> message) {
        const int before = next_->messages;
        Promise promise;
        act(fmt::format("write {}", what), [&] { promise = channel().write(std::move(message)); });
        expect("Messages that reached the next handler", next_->messages - before, 1,
               "Every message is passed on once, whether or not it is a buffer.");
        return promise;
    }

    void flush() {
        act("flush", [&] { channel().flush(); });
    }

    void shut_down() {
        act("shut down the output, so that every write fails",
            [&] { channel().shutdown_output(); });
    }

    void peer_reads() {
        act("the peer reads, and the loop runs", [&] { sim_.peer_read(connection_); });
    }

    void expect_reports(int count, std::string_view why) const {
        expect("Reports so far", reports_, count, why);
    }

    void expect_total(int reports, ByteCount total) const {
        expect_reports(reports, "Each buffer is reported once, when its write has succeeded.");
        expect("The total that was reported", total_, total,
               "It is the sum of the sizes of all the buffers that this meter has seen sent.");
    }

    [[nodiscard]] int references_passed_on() const { return next_->references; }

private:
    [[nodiscard]] Channel& channel() const { return connection_.channel; }

    void act(std::string_view caption, const std::function<void()>& work) {
        sim_.step(caption);
        sim_.on("loop", work);
        sim_.run();
    }

    sim::Simulation& sim_;
    std::shared_ptr<NextHandler> next_ = std::make_shared<NextHandler>();
    int reports_ = 0;
    ByteCount total_ = 0;
    sim::Connection connection_;
};

ByteCount any_small() { return any_between(1, 1000); }

class Meter : public testing::Test {
protected:
    Recording recording{netty_4_1_48.name};
    sim::Simulation sim{netty_4_1_48, recording.recorder()};
    Metered channel{sim};
};

TEST_F(Meter, ABufferThatWasSentIsReported) {
    const ByteCount size = any_small();
    const Promise promise = channel.write(size);
    channel.flush();
    expect("The write's promise has succeeded", promise.is_success(), true,
           "Pass the message on with the promise that came with it.");
    channel.expect_total(1, size);
}

TEST_F(Meter, TheSizesAddUp) {
    const ByteCount first = any_small();
    const ByteCount second = any_between(1001, 2000);
    channel.write(first);
    channel.write(second);
    channel.expect_reports(0, "A buffer counts only when its write has succeeded: in a listener.");
    channel.flush();
    channel.expect_total(2, first + second);
}

TEST_F(Meter, AMessageThatIsNoBufferIsPassedOnAndNotCounted) {
    channel.write("an object that is not a buffer", make_ref<Greeting>());
    channel.flush();
    channel.expect_reports(0, "A message that is not a buffer is not counted.");
}

TEST_F(Meter, TheMeterKeepsNoReferenceToTheMessage) {
    channel.write(any_small());
    expect("The buffer's reference count at the next handler", channel.references_passed_on(), 1,
           "Passing `message` by its bare name copies the Ref, and each copy is a retain(). "
           "std::move hands it on without a copy: pass `std::move(message)`, and keep no other.");
}

TEST_F(Meter, AWriteThatFailsIsNotCounted) {
    channel.write(any_small());
    channel.shut_down();
    channel.write(any_small());
    channel.expect_reports(0, "A listener is called after a failure too, which is not counted.");
}

TEST_F(Meter, EachMeterHasItsOwnTotal) {
    channel.write(any_small());
    channel.flush();
    sim.step("a second channel gets a meter of its own");
    Metered second(sim);
    const ByteCount size = any_small();
    second.write(size);
    second.flush();
    second.expect_total(1, size);
}

TEST(BusyMeter, TheTotalMayPass4Gibibytes) {
    record_only_caption("five buffers of over 1 GiB each are written and sent");
    sim::Simulation sim;
    Metered channel(sim, {8 * gibibyte, /*keep_bytes=*/false, /*keep_crc=*/false});
    ByteCount total = 0;
    for (int count = 1; count <= 5; ++count) {
        const ByteCount size = any_between(gibibyte + 1, gibibyte + gibibyte / 2);
        total += size;
        channel.write("a huge buffer", make_ref<HugeBuffer>(size));
        channel.flush();
        channel.expect_total(count, total);
    }
}

TEST(SlowPeer, ABufferIsReportedOnceTheKernelHasAllOfIt) {
    Recording recording{netty_4_1_48.name};
    sim::Simulation sim{netty_4_1_48, recording.recorder()};
    Metered channel(sim);
    channel.write(100);
    channel.write(6000);
    channel.flush();
    channel.expect_total(1, 100);
    channel.peer_reads();
    channel.expect_total(2, 6100);
}

}  // namespace
}  // namespace highwater::lessons
