#include <gtest/gtest.h>

#include "highwater/handler/message_to_byte_encoder.hpp"
#include "support/rig.hpp"

namespace highwater::test {
namespace {

struct Request : Message {
    explicit Request(std::string body) : text(std::move(body)) {}
    std::string text;
};
struct UrgentRequest : Request {
    using Request::Request;
};
struct Response : Message {};

struct RequestEncoder : MessageToByteEncoder<Request> {
    using MessageToByteEncoder::MessageToByteEncoder;
    void encode(ChannelHandlerContext& /*context*/, const Request& request, ByteBuf& out) override {
        out_was_direct = out.is_direct();
        out_capacity = out.capacity();
        out.write_string(request.text);
        if (request.text == "bad") {
            throw std::runtime_error("bad request");
        }
        if (request.text == "worse") {
            throw Error(ErrorKind::encoder, "my own");
        }
    }
    bool out_was_direct = false;
    ByteCount out_capacity = 0;
};

struct ResponseEncoder : MessageToByteEncoder<Response> {
    void encode(ChannelHandlerContext& /*context*/, const Response& /*response*/,
                ByteBuf& out) override {
        out.write_short(0x4F4B);
    }
};

class EncoderTest : public testing::Test, public Rig {
protected:
    template <typename Encoder, typename... Arguments>
    Encoder& add(Arguments... arguments) {
        const auto encoder = std::make_shared<Encoder>(arguments...);
        on_loop([&] { channel.pipeline().add_last(typeid(Encoder).name(), encoder); });
        return *encoder;
    }
    Promise send(Ref<Message> message) {
        Promise promise;
        on_loop([&] { promise = channel.write_and_flush(std::move(message)); });
        return promise;
    }
};

TEST_F(EncoderTest, TakesItsTypeAndDerivedOnesAndPassesOnTheRest) {
    const auto& encoder = add<RequestEncoder>();
    add<ResponseEncoder>();
    send(make_ref<Request>("a"));
    send(make_ref<Response>());
    send(make_ref<UrgentRequest>("b"));
    send(sim.buffer("c"));
    EXPECT_EQ(outcome(send(make_ref<Message>())), "unsupported");
    EXPECT_EQ(socket.accepted_bytes(), "aOKbc");
    EXPECT_TRUE(encoder.out_was_direct);
    EXPECT_EQ(encoder.out_capacity, 256);
}

TEST_F(EncoderTest, AcceptanceCanBeNarrowed) {
    struct UrgentOnly final : RequestEncoder {
        [[nodiscard]] bool accept_outbound_message(const Message& message) const override {
            return typeid(message) == typeid(UrgentRequest);
        }
    };
    add<UrgentOnly>();
    EXPECT_EQ(outcome(send(make_ref<Request>("a"))), "unsupported");
    EXPECT_EQ(outcome(send(make_ref<UrgentRequest>("b"))), "ok");
}

TEST_F(EncoderTest, BufferCanBeChosen) {
    struct Exact final : RequestEncoder {
        Exact() : RequestEncoder(/*prefer_direct=*/false) {}
        Ref<ByteBuf> allocate_buffer(ChannelHandlerContext& context, const Request& request,
                                     bool prefer_direct) override {
            return context.allocator().buffer(prefer_direct ? Memory::direct : Memory::heap,
                                              std::ssize(request.text));
        }
    };
    const auto& encoder = add<Exact>();
    send(make_ref<Request>("abc"));
    EXPECT_FALSE(encoder.out_was_direct);
    EXPECT_EQ(encoder.out_capacity, 3);
    EXPECT_EQ(socket.accepted_bytes(), "abc");
}

TEST_F(EncoderTest, FailureReachesOnlyThePromiseAndIsWrappedOnce) {
    add<RequestEncoder>();
    const auto request = make_ref<Request>("bad");
    EXPECT_EQ(describe(send(request).cause()), "encoding failed: bad request");
    EXPECT_EQ(describe(send(make_ref<Request>("worse")).cause()), "my own");
    EXPECT_EQ(request->ref_count(), 1);
    EXPECT_EQ(sim.live().buffers, 0);
    EXPECT_EQ(socket.sent(), 0);
    EXPECT_EQ(log, Log{});
}

}  // namespace
}  // namespace highwater::test
