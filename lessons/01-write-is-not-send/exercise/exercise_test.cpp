#include <fmt/core.h>
#include <gtest/gtest.h>

#include <chrono>
#include <memory>
#include <string>
#include <vector>

#include "highwater/buffer/composite_byte_buf.hpp"
#include "highwater/channel/outbound_buffer.hpp"
#include "highwater/sim/simulation.hpp"
#include "lessons/01-write-is-not-send/exercise/reply.hpp"
#include "lessons/harness/expect.hpp"
#include "lessons/harness/huge_buffer.hpp"
#include "lessons/harness/recording.hpp"
#include "lessons/harness/vary.hpp"

namespace highwater::lessons {
namespace {

constexpr ByteCount usual_room = 4096;

/// Tells a part that was never written from one that was written and then lost.
struct Observer : ChannelHandler {
    void write(ChannelHandlerContext& context, Ref<Message> message,
               const Promise& promise) override {
        bytes_written += total_bytes(*message);
        context.write(std::move(message), promise);
    }

    ByteCount bytes_written = 0;
};

/// One connection, one call of send_reply, and what comes of it.
class Exchange {
public:
    explicit Exchange(sim::Simulation& sim,
                      sim::ConnectionOptions options = {.socket = {.send_buffer_size = usual_room}})
        : sim_(sim), connection_(connect(std::move(options))) {}

    /// The text of a further part.
    std::string text(ByteCount size) {
        std::string letters(static_cast<std::size_t>(size), static_cast<char>('a' + texts_++ % 26));
        whole_ += letters;
        return letters;
    }

    void send(const std::vector<ByteCount>& sizes) {
        std::vector<Ref<ByteBuf>> parts;
        parts.reserve(sizes.size());
        for (const ByteCount size : sizes) {
            parts.push_back(sim_.buffer(text(size)));
        }
        send_parts(parts);
    }

    void send_parts(const std::vector<Ref<ByteBuf>>& parts) {
        std::string sizes;
        for (const Ref<ByteBuf>& part : parts) {
            size_ += part->readable_bytes();
            sizes += (sizes.empty() ? "" : " + ") + std::to_string(part->readable_bytes());
        }
        act(fmt::format("send_reply with {} bytes, on a socket that holds {}", sizes,
                        socket().send_buffer_size()),
            [&] {
                send_reply(channel(), parts, [this](bool sent) {
                    reports_ += reports_.empty() ? "" : ", then ";
                    reports_ += sent ? "true" : "false";
                });
            });
    }

    void act(std::string_view caption, const std::function<void()>& work) {
        sim_.step(caption);
        sim_.on("loop", work);
        sim_.run();
    }

    void peer_resets() {
        act("the peer resets the connection, and the loop runs",
            [this] { sim_.peer_reset(connection_); });
    }

    /// Before each read, `pause` goes by.
    void peer_reads_to_the_end(Nanoseconds pause = {}) {
        while (socket().sent() < size_ && socket().held() > 0) {
            expect_waiting();
            if (pause > Nanoseconds::zero()) {
                sim_.wait(pause);
                sim_.run();
                expect_that(channel().is_open() && reports_.empty(),
                            "Only time has passed, and the reply was ended.\nEvery byte goes out, "
                            "however slowly the peer reads.");
            }
            sim_.step("the peer reads what has arrived, and the loop runs");
            sim_.peer_read(connection_);
            sim_.run();
        }
    }

    void expect_all_sent() const {
        expect("Bytes that the kernel has taken", socket().sent(), size_, why_not_all_sent());
        expect_that(socket().accepted_bytes() == whole_,
                    "The parts were not sent once each and in order.");
    }

    void expect_waiting() const {
        if (!channel().is_open()) {
            expect_all_sent();
        }
        expect("Reports so far", reports_, "",
               "The kernel does not have the last byte yet, and may still get it. Report only "
               "when the outcome of the last part is known.");
    }

    void expect_delivered() const {
        expect_all_sent();
        expect("Reports", reports_, "true",
               "The kernel has the last byte. Each reply is reported then, exactly once.");
        expect_that(!channel().is_open(),
                    "The channel is still open.\nClose it once the reply has gone.");
    }

    void expect_failed() const {
        expect("Reports", reports_, "false",
               "The kernel never took the last byte, and that is reported once. The promise of the "
               "last part knows it, and a listener is called for failure as well as for success.");
        expect_that(!channel().is_open(),
                    "The channel is still open.\nClose it after a failure too.");
    }

    void expect_one_system_call() const {
        expect("System calls", socket().system_calls(), 1,
               "This reply fits in the socket, and each flush tries the socket. Flush once, after "
               "the last write.");
    }

    [[nodiscard]] Channel& channel() const { return connection_.channel; }
    [[nodiscard]] sim::ScriptedSocket& socket() const { return connection_.socket; }

private:
    sim::Connection connect(sim::ConnectionOptions options) {
        options.init = [this](Channel& opened) {
            opened.pipeline().add_last("observer", observer_);
        };
        return sim_.connect(options);
    }

    [[nodiscard]] std::string why_not_all_sent() const {
        if (observer_->bytes_written != size_) {
            return fmt::format(
                "Bytes passed to write: {}. Every part has to be written once, whatever their "
                "number and size, and however full the channel is.",
                Shown(observer_->bytes_written).text);
        }
        if (socket().system_calls() == 0) {
            return "A write only appends to the list. Nothing has told Netty to try the socket.";
        }
        return channel().is_open()
                   ? "A flush sends only what was written before it, and every part has to go."
                   : "The channel was closed too early: close does not wait, and fails whatever "
                     "is still in the list.";
    }

    sim::Simulation& sim_;
    std::shared_ptr<Observer> observer_ = std::make_shared<Observer>();
    sim::Connection connection_;
    int texts_ = 0;
    ByteCount size_ = 0;
    std::string whole_;
    std::string reports_;
};

ByteCount any_small() { return any_between(1, 1000); }
ByteCount any_too_large() { return any_between(usual_room + 1, 3 * usual_room); }

std::vector<ByteCount> any_sizes(std::int64_t count, ByteCount largest) {
    std::vector<ByteCount> sizes(static_cast<std::size_t>(count));
    for (ByteCount& size : sizes) {
        size = any_between(1, largest);
    }
    return sizes;
}

class Reply : public testing::Test {
protected:
    Recording recording{netty_4_1_48.name};
    sim::Simulation sim{netty_4_1_48, recording.recorder()};
};

TEST_F(Reply, TheReplyReachesTheSocket) {
    Exchange reply(sim);
    reply.send({100, 1000});
    reply.expect_all_sent();
}

TEST_F(Reply, ThreePartsCostOneSystemCall) {
    Exchange reply(sim);
    reply.send({any_small(), any_small(), any_small()});
    reply.expect_all_sent();
    reply.expect_one_system_call();
}

TEST_F(Reply, ItIsReportedAndTheChannelIsClosed) {
    Exchange reply(sim);
    reply.send({any_small()});
    reply.expect_delivered();
}

TEST_F(Reply, ItWaitsForTheVeryLastByte) {
    Exchange reply(sim);
    const ByteCount header = any_small();
    reply.send({header, usual_room - header, 1});
    reply.peer_reads_to_the_end();
    reply.expect_delivered();
}

TEST_F(Reply, APeerThatVanishesIsReportedAsFailure) {
    Exchange reply(sim);
    reply.send({any_small(), any_too_large()});
    reply.peer_resets();
    reply.expect_failed();
}

TEST_F(Reply, AFailedReplyClosesTheChannelToo) {
    sim.step("a channel is opened that does not close by itself after an error");
    Exchange reply(sim,
                   {.socket = {.send_buffer_size = usual_room}, .channel = {.auto_close = false}});
    reply.send({any_too_large(), any_small(), any_small()});
    reply.peer_resets();
    reply.expect_failed();
}

TEST_F(Reply, SomebodyElseMayCloseTheChannel) {
    Exchange cut_short(sim);
    cut_short.send({any_small(), any_too_large()});
    cut_short.act("another handler closes the channel", [&] { cut_short.channel().close(); });
    cut_short.expect_failed();

    Exchange too_late(sim);
    too_late.act("a second channel is closed at once", [&] { too_late.channel().close(); });
    too_late.send({any_small(), any_small()});
    too_late.expect_failed();
}

TEST_F(Reply, TheChannelMayBeUnwritableAlready) {
    Exchange reply(sim);
    reply.act("a rate limiter holds the channel unwritable",
              [&] { reply.channel().set_user_defined_writability(1, false); });
    reply.send({any_small(), any_small()});
    reply.expect_delivered();
    reply.expect_one_system_call();
}

TEST_F(Reply, APartMayBeEmpty) {
    Exchange reply(sim);
    reply.send({0, any_small(), 0, any_too_large(), 0});
    reply.peer_reads_to_the_end();
    reply.expect_delivered();

    Exchange lost(sim);
    lost.send({any_too_large(), 0});
    lost.peer_resets();
    lost.expect_failed();

    Exchange nothing(sim);
    nothing.send({0});
    nothing.expect_delivered();
}

TEST_F(Reply, APartMayBeAnySortOfBuffer) {
    Exchange reply(sim);
    const Ref<ByteBuf> on_heap = sim.allocator().heap_buffer();
    on_heap->write_string(reply.text(any_small()));
    const Ref<CompositeByteBuf> joined = make_ref<CompositeByteBuf>();
    joined->add_component(sim.buffer(reply.text(any_small())));
    joined->add_component(sim.buffer(reply.text(any_small())));
    const Ref<ByteBuf> partly_read = sim.buffer("read" + reply.text(any_small()));
    partly_read->skip_bytes(4);
    reply.send_parts({on_heap, joined, partly_read});
    reply.expect_delivered();
    reply.expect_one_system_call();
}

TEST_F(Reply, TwoRepliesAreUnderWayAtOnce) {
    Exchange first(sim);
    Exchange second(sim);
    first.send({any_small(), any_too_large()});
    second.send({any_too_large(), any_small(), any_small()});
    first.peer_reads_to_the_end();
    first.expect_delivered();
    second.expect_waiting();
    second.peer_resets();
    second.expect_failed();
    first.expect_delivered();
}

// Linux takes 1,024 slices in a call.
TEST(LargeReply, AThousandPartsThatFitCostOneSystemCall) {
    const std::vector<ByteCount> sizes = any_sizes(1024, 4000);
    record_only_caption("send_reply with 1,024 parts, on a socket that holds them all");
    sim::Simulation sim;
    Exchange reply(sim, {.socket = {.send_buffer_size = gibibyte}});
    reply.send(sizes);
    reply.expect_delivered();
    reply.expect_one_system_call();
}

TEST(LargeReply, ThereMayBeAnyNumberOfParts) {
    const std::vector<ByteCount> sizes = any_sizes(any_between(10'001, 11'000), 9);
    record_only_caption(fmt::format("send_reply with {} small parts", sizes.size()));
    sim::Simulation sim;
    Exchange reply(sim);
    reply.send(sizes);
    reply.peer_reads_to_the_end();
    reply.expect_delivered();
}

/// True for a buffer and the duplicate through which the head sends it.
bool ends_in_the_same_memory(const ByteBuf& one, const ByteBuf& other) {
    std::vector<Slice> slices;
    one.append_slices(slices);
    other.append_slices(slices);
    return slices.size() == 2 && slices[0].end() == slices[1].end();
}

TEST(LargeReply, ItMayBeLargerThan4Gibibytes) {
    record_only_caption("send_reply with five parts of over 1 GiB each");
    sim::Simulation sim;
    Exchange trial(sim);
    const Ref<ByteBuf> first = sim.buffer(trial.text(any_too_large()));
    trial.send_parts({first, sim.buffer(trial.text(1))});
    trial.expect_waiting();
    const ByteBuf* waiting = as_buffer(trial.channel().outbound_buffer()->current());
    if (waiting == nullptr || !ends_in_the_same_memory(*waiting, *first)) {
        return;  // This answer joins the parts, which is fair, and one buffer ends at 2 GiB.
    }
    Exchange reply(sim, {.socket = {gibibyte / 2, /*keep_bytes=*/false, /*keep_crc=*/false}});
    std::vector<Ref<ByteBuf>> parts(5);
    for (Ref<ByteBuf>& part : parts) {
        part = make_ref<HugeBuffer>(any_between(gibibyte + 1, ByteBuf::max_capacity));
    }
    reply.send_parts(parts);
    reply.peer_reads_to_the_end();
    reply.expect_delivered();
}

TEST(BusyServer, EveryOneOfManyRepliesIsDelivered) {
    const std::int64_t count = any_between(260, 300);
    record_only_caption(fmt::format("{} connections get a reply each", count));
    for (std::int64_t index = 0; index < count; ++index) {
        sim::Simulation sim(netty_4_2_7);
        Exchange reply(sim);
        reply.send(any_sizes(1 + index % 8, usual_room / 8));
        reply.expect_delivered();
        reply.expect_one_system_call();
    }
}

TEST(SlowPeer, APeerMayTakeYears) {
    record_only_caption("send_reply, to a peer that reads a few bytes every month or two");
    sim::Simulation sim;
    const ByteCount room = any_between(2, 9);
    Exchange reply(sim, {.socket = {.send_buffer_size = room}});
    reply.send({any_between(1, 100), room * any_between(1100, 1200)});
    reply.peer_reads_to_the_end(std::chrono::days(any_between(31, 60)));
    reply.expect_delivered();
}

TEST(SlowPeer, ASlowPeerGetsEveryByte) {
    Recording recording{netty_4_1_48.name};
    sim::Simulation sim{netty_4_1_48, recording.recorder()};
    Exchange reply(sim);
    reply.send({100, 6000, 3000});
    reply.peer_reads_to_the_end();
    reply.expect_delivered();
}

}  // namespace
}  // namespace highwater::lessons
