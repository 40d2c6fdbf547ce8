#include <fmt/core.h>
#include <gtest/gtest.h>

#include <memory>
#include <string>

#include "highwater/sim/simulation.hpp"
#include "lessons/04-encoders/exercise/frames.hpp"
#include "lessons/harness/expect.hpp"
#include "lessons/harness/recording.hpp"

namespace highwater::lessons {
namespace {

struct ErrorResponse : Response {};

template <typename T>
Ref<Message> with_body(std::string json) {
    Ref<T> message = make_ref<T>();
    message->json = std::move(json);
    return message;
}

std::string in_hex(std::string_view bytes) {
    std::string text;
    for (const char byte : bytes) {
        text += fmt::format("{}{:02x}", text.empty() ? "" : " ", static_cast<unsigned char>(byte));
    }
    return text;
}

std::string outcome_of(const Promise& promise) {
    if (!promise.is_done()) {
        return "still open";
    }
    return promise.is_success() ? "ok" : std::string(name_of(kind_of(promise.cause())));
}

class Frames : public testing::Test {
protected:
    /// Writes and flushes on the channel, or else on the service's context.
    Promise send(const std::string& what, Ref<Message> message, bool as_service = false) {
        sim.step((as_service ? "the service writes and flushes " : "write and flush ") + what);
        const std::size_t before = connection.socket.accepted_bytes().size();
        Promise promise;
        sim.on("loop", [&] {
            promise = as_service ? service->write_and_flush(std::move(message))
                                 : connection.channel.write_and_flush(std::move(message));
        });
        wire = connection.socket.accepted_bytes().substr(before);
        return promise;
    }

    void expect_frame(const Promise& promise, const char* type, const char* length,
                      const std::string& body) const {
        const bool threw = outcome_of(promise) == "encoder";
        expect("The promise", outcome_of(promise), "ok",
               threw ? "Your encoder threw, though this body is within the limit."
                     : "No encoder in the pipeline took this message, so it reached the head as "
                       "an object.");
        expect_that(wire.size() >= 8,
                    fmt::format("The write succeeded, but {} bytes were sent. Every frame has a "
                                "header of 8 bytes, even if its body is empty.",
                                wire.size()));
        expect("The magic", in_hex(wire.substr(0, 2)), "48 57", "It is two bytes: write_short.");
        expect("The version", in_hex(wire.substr(2, 1)), "01", "It is one byte: write_byte.");
        expect("The type", in_hex(wire.substr(3, 1)), type,
               "It is one byte: 1 for a request, and 2 for a response.");
        expect("The length", in_hex(wire.substr(4, 4)), length,
               "It is four bytes, and counts the body alone.");
        expect_that(wire.substr(8) == body,
                    "The header must be followed by the body, once and unchanged, and by nothing "
                    "else.");
    }

    Recording recording{netty_4_1_48.name};
    sim::Simulation sim{netty_4_1_48, recording.recorder()};
    ChannelHandlerContext* service = nullptr;
    sim::Connection connection = sim.connect({.init = [this](Channel& channel) {
        service = &channel.pipeline().add_last("service", std::make_shared<ChannelHandler>());
        add_frame_encoders(channel.pipeline());
    }});
    std::string wire;  ///< What the latest write sent.
};

TEST_F(Frames, ARequestIsFramed) {
    const std::string body = R"({"call":"ping"})";
    expect_frame(send("a Request of 15 bytes", with_body<Request>(body)), "01", "00 00 00 0f",
                 body);
}

TEST_F(Frames, AResponseIsFramed) {
    const std::string body = R"({"text":")" + std::string(289, 'x') + R"("})";
    expect_frame(send("a Response of 300 bytes", with_body<Response>(body)), "02", "00 00 01 2c",
                 body);
    expect_frame(send("a type derived from Response", with_body<ErrorResponse>("{}")), "02",
                 "00 00 00 02", "{}");
}

TEST_F(Frames, AnEmptyBodyStillHasAHeader) {
    expect_frame(send("an empty Request", with_body<Request>("")), "01", "00 00 00 00", "");
    expect_frame(send("an empty Response", with_body<Response>("")), "02", "00 00 00 00", "");
}

TEST_F(Frames, OtherMessagesPassUntouched) {
    send("a buffer that holds the word ping", sim.buffer("ping"));
    expect("The bytes sent", in_hex(wire), in_hex("ping"),
           "An encoder takes only its own type, and passes the rest on.");
}

TEST_F(Frames, ABodyOverTheLimitFailsItsPromise) {
    const std::string longest(max_body_bytes, 'x');
    expect_frame(send("a Request of exactly the limit", with_body<Request>(longest)), "01",
                 "00 00 27 10", longest);
    expect_frame(send("a Response of exactly the limit", with_body<Response>(longest)), "02",
                 "00 00 27 10", longest);
    for (const auto& [what, message] : {std::pair{"a Request", with_body<Request>(longest + "x")},
                                        {"a Response", with_body<Response>(longest + "x")}}) {
        const Promise promise = send(what + std::string(" of one byte more"), message);
        expect("The promise", outcome_of(promise) == "encoder" ? "a failure" : outcome_of(promise),
               "a failure",
               wire.empty() ? "An encoder that writes nothing reports success. To refuse, throw."
                            : "A body longer than max_body_bytes must be refused, by throwing.");
        expect("Bytes sent", wire.size(), 0, "A refused message sends nothing.");
    }
}

TEST_F(Frames, EachFrameTakesOneDirectBufferOfItsSize) {
    for (const auto& [what, message] :
         {std::pair{"write a Request of 20 bytes", with_body<Request>(std::string(20, 'x'))},
          {"write a Response of 20 bytes", with_body<Response>(std::string(20, 'x'))}}) {
        const ByteCount before = sim.live().bytes;
        sim.step(what);
        sim.on("loop", [this, written = message] { connection.channel.write(written); });
        expect("Copies made at the head", recording.count_in_step(trace::EventKind::message_copied),
               0, "The head has to copy a heap buffer. Ask for a direct one.");
        expect("Bytes allocated", sim.live().bytes - before, 28,
               "allocate_buffer should ask for exactly the header and the body.");
    }
}

TEST_F(Frames, TheServiceCanWriteThroughItsContext) {
    constexpr std::string_view why =
        "A write on a context travels from that handler towards the head, so it never meets an "
        "encoder on the tail's side.";
    expect("The promise", outcome_of(send("a Response", with_body<Response>("{}"), true)), "ok",
           why);
    expect("The promise", outcome_of(send("a Request", with_body<Request>("{}"), true)), "ok", why);
}

}  // namespace
}  // namespace highwater::lessons
