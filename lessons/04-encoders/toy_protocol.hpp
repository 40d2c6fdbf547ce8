#pragma once

#include <cstdint>
#include <string>
#include <utility>

#include "highwater/handler/message_to_byte_encoder.hpp"

// The messages and handlers of this lesson's two programs.
namespace highwater::lessons::toy {

struct Text : Message {
    explicit Text(std::string words) : value(std::move(words)) {}
    [[nodiscard]] ByteCount weight_for_trace() const override { return std::ssize(value); }
    std::string value;
};

struct Number : Message {
    explicit Number(std::uint64_t number) : value(number) {}
    [[nodiscard]] ByteCount weight_for_trace() const override { return sizeof value; }
    std::uint64_t value;
};

class TextEncoder : public MessageToByteEncoder<Text> {
    void encode(ChannelHandlerContext& /*context*/, const Text& text, ByteBuf& out) override {
        out.write_string(text.value);
    }
};

class NumberEncoder : public MessageToByteEncoder<Number> {
public:
    NumberEncoder() : MessageToByteEncoder(/*prefer_direct=*/false) {}

private:
    void encode(ChannelHandlerContext& /*context*/, const Number& number, ByteBuf& out) override {
        out.write_long(number.value);
    }
};

/// Implements flush and nothing else.
class FlushMeter : public ChannelHandler {
public:
    void flush(ChannelHandlerContext& context) override {
        ++flushes;
        context.flush();
    }

    int flushes = 0;
};

/// Answers whatever it reads.
class Service : public ChannelHandler {
public:
    void channel_read(ChannelHandlerContext& context, Ref<Message> /*request*/) override {
        context.write_and_flush(make_ref<Text>("hello"));
    }
};

}  // namespace highwater::lessons::toy
