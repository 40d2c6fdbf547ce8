#include <fmt/core.h>
#include <gtest/gtest.h>

#include <memory>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "highwater/channel/outbound_buffer.hpp"
#include "highwater/sim/simulation.hpp"
#include "lessons/04-encoders/exercise/frames.hpp"
#include "lessons/harness/expect.hpp"
#include "lessons/harness/recording.hpp"
#include "lessons/harness/vary.hpp"

namespace highwater::lessons {
namespace {

constexpr auto limit = static_cast<ByteCount>(max_body_bytes);

struct UrgentRequest : Request {};
struct ErrorResponse : Response {};
/// It has a body too, but is neither.
struct Notice : Message {
    std::string json;
};

template <typename T>
Ref<Message> with_body(std::string json) {
    Ref<T> message = make_ref<T>();
    message->json = std::move(json);
    return message;
}

/// JSON text of that many bytes, or as much of it as there is room for.
std::string any_body(ByteCount size) {
    std::string body = fmt::format(R"({{"id":{},"text":")", any_between(1, 999));
    body.resize(static_cast<std::size_t>(size), static_cast<char>(any_between('a', 'z')));
    return size < 2 ? body : body.replace(body.size() - 2, 2, R"("})");
}

/// Most significant byte first.
std::string length_field(const std::string& body) {
    return {0, 0, static_cast<char>(body.size() / 256), static_cast<char>(body.size() % 256)};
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

/// A channel whose pipeline holds a service, and then the learner's encoders.
class Server {
public:
    explicit Server(sim::Simulation& sim)
        : sim_(sim), connection_(sim.connect({.socket = {.send_buffer_size = 1 << 30}})) {
        sim.step("add_frame_encoders, on a pipeline that holds a service");
        sim.on("loop", [this] {
            ChannelPipeline& pipeline = channel().pipeline();
            service_ = &pipeline.add_last("service", std::make_shared<ChannelHandler>());
            try {
                add_frame_encoders(pipeline);
            } catch (const std::invalid_argument& refusal) {
                expect_that(false, fmt::format("The pipeline refused a handler: {}.\nEach handler "
                                               "needs an object and a name of its own.",
                                               refusal.what()));
            }
        });
    }

    /// Writes and flushes on the channel, or else on the service's context.
    Promise send(const std::string& what, Ref<Message> message, bool as_service = false) {
        sim_.step((as_service ? "the service writes and flushes " : "write and flush ") + what);
        Promise promise;
        sim_.on("loop", [&] {
            promise = as_service ? service_->write_and_flush(std::move(message))
                                 : channel().write_and_flush(std::move(message));
        });
        wire = take_sent();
        return promise;
    }

    /// Writes without a flush, and gives what joined the list: null unless that is one entry.
    Message* queue(const std::string& what, Ref<Message> message) {
        sim_.step("write " + what);
        const ChannelOutboundBuffer& list = *channel().outbound_buffer();
        const Entry* before = list.tail_entry();
        sim_.on("loop", [&] { channel().write(std::move(message)); });
        const Entry* added = before != nullptr ? before->next : list.unflushed_entry();
        return added != nullptr && added == list.tail_entry() ? added->message.get() : nullptr;
    }

    /// Gives what that sent.
    std::string flush() {
        sim_.step("flush");
        sim_.on("loop", [this] { channel().flush(); });
        sim_.run();
        return take_sent();
    }

    void expect_both_framed(const std::string& body) {
        const std::string length = in_hex(length_field(body));
        const std::string size = fmt::format(" of {} bytes", body.size());
        expect_frame(send("a Request" + size, with_body<Request>(body)), "01", length, body);
        expect_frame(send("a Response" + size, with_body<Response>(body)), "02", length, body);
    }

    void expect_refused(const std::string& what, const Ref<Message>& message) {
        const std::string outcome = outcome_of(send(what, message));
        expect("The promise", outcome == "encoder" ? "a failure in the encoder" : outcome,
               "a failure in the encoder",
               outcome == "ok" && wire.empty()
                   ? "An encoder that writes nothing reports success. To refuse, throw."
                   : "A body longer than max_body_bytes must be refused, by throwing.");
        expect("Bytes sent", wire.size(), 0, "A refused message sends nothing.");
        expect_that(channel().is_open(),
                    "The channel was closed.\nA body over the limit fails only its own promise.");
    }

    void expect_frame(const Promise& promise, const char* type, const std::string& length,
                      const std::string& body) const {
        const std::string outcome = outcome_of(promise);
        expect("The promise", outcome, "ok",
               outcome == "unsupported"
                   ? "No encoder in the pipeline took this message, so it reached the head as an "
                     "object."
                   : "This body is within the limit, so its frame has to be written.");
        expect_that(wire.size() >= 8,
                    fmt::format("The write succeeded, but {} bytes were sent.\nEvery frame has a "
                                "header of 8 bytes, even if its body is empty.",
                                wire.size()));
        expect("The magic", in_hex(wire.substr(0, 2)), "48 57",
               "It is two bytes, the most significant first: write_short.");
        expect("The version", in_hex(wire.substr(2, 1)), "01", "It is one byte: write_byte.");
        expect("The type", in_hex(wire.substr(3, 1)), type,
               "It is one byte: 1 for a request, and 2 for a response.");
        expect(
            "The length", in_hex(wire.substr(4, 4)), length,
            "It is four bytes, the most significant first, and counts the body alone, in bytes.");
        expect_that(
            wire.substr(8) == body,
            "What follows the header is not the body.\nSend the body once and unchanged, and "
            "nothing else.");
    }

    [[nodiscard]] Channel& channel() const { return connection_.channel; }

    std::string wire;  ///< What the latest send() sent.

private:
    std::string take_sent() {
        const std::string& all = connection_.socket.accepted_bytes();
        return all.substr(std::exchange(seen_, all.size()));
    }

    sim::Simulation& sim_;
    sim::Connection connection_;
    ChannelHandlerContext* service_ = nullptr;
    std::size_t seen_ = 0;
};

class Frames : public testing::Test {
protected:
    Recording recording{netty_4_1_48.name};
    sim::Simulation sim{netty_4_1_48, recording.recorder()};
    Server server{sim};
};

TEST_F(Frames, ARequestIsFramed) {
    const std::string body = R"({"call":"ping"})";
    server.expect_frame(server.send("a Request of 15 bytes", with_body<Request>(body)), "01",
                        "00 00 00 0f", body);
}

TEST_F(Frames, AResponseIsFramed) {
    const std::string body = any_body(300);
    server.expect_frame(server.send("a Response of 300 bytes", with_body<Response>(body)), "02",
                        "00 00 01 2c", body);
}

TEST_F(Frames, ADerivedTypeIsFramedLikeItsBase) {
    server.expect_frame(server.send("a type derived from Request", with_body<UrgentRequest>("{}")),
                        "01", "00 00 00 02", "{}");
    server.expect_frame(server.send("a type derived from Response", with_body<ErrorResponse>("{}")),
                        "02", "00 00 00 02", "{}");
}

TEST_F(Frames, AnEmptyBodyStillHasAHeader) { server.expect_both_framed(""); }

TEST_F(Frames, TheBodyGoesByteForByte) {
    server.expect_both_framed(" {\"city\": \"Z\u00fcrich, \u676d\u5dde\"}\r\n");
    std::string every_byte;
    for (int code = 0; code < 256; ++code) {
        every_byte += static_cast<char>(code);
    }
    server.expect_both_framed(every_byte);
}

TEST_F(Frames, OtherMessagesPassUntouched) {
    constexpr std::string_view why = "An encoder takes only its own type, and passes the rest on.";
    const ByteCount size = any_between(limit + 1, 2 * limit);
    for (const std::string& text : {std::string("ping"), std::string(), any_body(size)}) {
        Ref<Message> buffer = sim.buffer(text);
        const Message* written = buffer.get();
        const Message* queued =
            server.queue(fmt::format("a buffer of {} bytes", text.size()), std::move(buffer));
        expect_that(queued == written && server.flush() == text,
                    fmt::format("The buffer did not reach the socket as it was.\n{}", why));
    }
    expect("The promise, which the head should fail",
           outcome_of(server.send("an object of a third type", with_body<Notice>("{}"))),
           "unsupported", why);
    Ref<Message> file = make_ref<FileRegion>("report.pdf", 0, size);
    const Message* region = file.get();
    expect_that(server.queue("a file region", std::move(file)) == region,
                fmt::format("The file region did not reach the list.\n{}", why));
}

TEST_F(Frames, ABodyOverTheLimitFailsItsPromise) {
    server.expect_both_framed(any_body(limit));
    // The last would look short in a number of 16 bits.
    for (const ByteCount size : {limit + 1, any_between(limit + 2, 32'767),
                                 any_between(32'768, 65'535), 65'536 + any_between(0, limit)}) {
        const std::string of_size = fmt::format(" of {} bytes", size);
        server.expect_refused("a Request" + of_size, with_body<Request>(any_body(size)));
        server.expect_refused("a Response" + of_size, with_body<Response>(any_body(size)));
    }
    std::string chinese;
    while (std::ssize(chinese) <= limit) {
        chinese += "\u6c34";
    }
    server.expect_refused("a Request of 3,334 characters, which are 10,002 bytes",
                          with_body<Request>(chinese));
    server.expect_both_framed(any_body(any_between(1, limit)));
}

TEST_F(Frames, EachFrameTakesOneDirectBufferOfItsSize) {
    for (const ByteCount size : {ByteCount{20}, ByteCount{0}, any_between(1, 55),
                                 any_between(249, 1000), any_between(8200, limit - 1), limit}) {
        for (const auto& [what, message] :
             {std::pair{"a Request", with_body<Request>(any_body(size))},
              {"a Response", with_body<Response>(any_body(size))}}) {
            const ByteCount before = sim.live().bytes;
            const ByteBuf* frame =
                as_buffer(server.queue(fmt::format("{} of {} bytes", what, size), message));
            expect("Copies made at the head",
                   recording.count_in_step(trace::EventKind::message_copied), 0,
                   "The head has to copy a heap buffer. Ask for a direct one.");
            expect_that(
                frame != nullptr && frame->form() == MessageForm::direct,
                "The write did not leave one direct buffer waiting in the list.\nEach frame "
                "is built in a single buffer, and goes when its writer flushes.");
            expect("Bytes allocated", sim.live().bytes - before, header_bytes + size,
                   "allocate_buffer should ask the context's allocator for exactly the header and "
                   "the body.");
        }
    }
}

TEST_F(Frames, AMessageMayBeWrittenTwice) {
    const std::string body = any_body(any_between(20, 200));
    const Ref<Message> request = with_body<Request>(body);
    const Ref<Message> response = with_body<Response>(body);
    const std::string length = in_hex(length_field(body));
    for (const std::string again : {"", " again"}) {
        server.expect_frame(server.send("one Request" + again, request), "01", length, body);
        server.expect_frame(server.send("one Response" + again, response), "02", length, body);
    }
}

TEST_F(Frames, EveryPipelineGetsItsEncoders) {
    Server second(sim);
    second.expect_both_framed(any_body(any_between(1, limit)));
    server.expect_both_framed(any_body(any_between(1, limit)));
}

TEST(ManyFrames, EveryLengthIsFramed) {
    record_only_caption("thousands of messages of all lengths are written, and then flushed");
    sim::Simulation sim(netty_4_2_7);
    Server server(sim);
    std::vector<ByteCount> sizes;
    for (ByteCount size = 0; size <= 1100; ++size) {
        sizes.insert(sizes.end(), {size, any_between(0, limit)});
    }
    for (ByteCount size = 2048; size < limit; size *= 2) {
        sizes.insert(sizes.end(), {size - header_bytes, size - 1, size});
    }
    std::string frames;
    for (const ByteCount size : sizes) {
        const std::string body = any_body(size);
        const bool is_request = any_between(0, 1) == 0;
        const ByteBuf* frame = as_buffer(server.queue(
            "a message", is_request ? with_body<Request>(body) : with_body<Response>(body)));
        if (frame == nullptr || frame->capacity() != header_bytes + size) {
            expect_that(false, fmt::format("A body of {} bytes did not become one buffer of {}.\n"
                                           "Every message within the limit does, however many "
                                           "have gone before it or are waiting.",
                                           size, header_bytes + size));
        }
        frames.append(is_request ? "\x48\x57\x01\x01" : "\x48\x57\x01\x02")
            .append(length_field(body))
            .append(body);
    }
    expect_that(server.flush() == frames,
                "The bytes sent are not these messages' frames, one after the other.\nA frame "
                "depends on its own message alone, and has the same layout at every length.");
}

using Service = Frames;

TEST_F(Service, TheServiceCanWriteThroughItsContext) {
    constexpr std::string_view why =
        "A write on a context travels from that handler towards the head, so it never meets an "
        "encoder on the tail's side.";
    const Promise response = server.send("a Response", with_body<Response>("{}"), true);
    expect("The promise", outcome_of(response), "ok", why);
    server.expect_frame(response, "02", "00 00 00 02", "{}");
    const Promise request = server.send("a Request", with_body<Request>("{}"), true);
    expect("The promise", outcome_of(request), "ok", why);
    server.expect_frame(request, "01", "00 00 00 02", "{}");
}

}  // namespace
}  // namespace highwater::lessons
