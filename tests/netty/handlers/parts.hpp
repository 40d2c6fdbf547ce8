#pragma once

#include <algorithm>
#include <chrono>
#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "highwater/channel/channel.hpp"
#include "highwater/channel/pending_write_queue.hpp"
#include "highwater/handler/channel_traffic_shaping_handler.hpp"
#include "highwater/handler/chunked_write_handler.hpp"
#include "highwater/handler/idle_state_handler.hpp"
#include "highwater/handler/message_to_message_encoder.hpp"
#include "highwater/scenario/messages.hpp"

// The handlers and messages that a script can name. Parts.java has the same for Netty.
namespace highwater::test {

using Numbers = std::vector<std::int64_t>;

class Splitter final : public MessageToMessageEncoder<ByteBuf> {
public:
    explicit Splitter(ByteCount most) : most_(most) {}

private:
    void encode(ChannelHandlerContext& /*context*/, ByteBuf& buffer, Output& out) override {
        const bool is_unlucky = buffer.readable_bytes() % 100 == 13;
        while (buffer.is_readable()) {
            out.emplace_back(buffer.read_slice(std::min(most_, buffer.readable_bytes())));
            if (is_unlucky && out.size() == 2) {
                throw std::runtime_error("unlucky");
            }
        }
    }

    ByteCount most_;
};

class Holder final : public ChannelHandler {
public:
    void handler_added(ChannelHandlerContext& context) override {
        queue = std::make_unique<PendingWriteQueue>(context);
    }
    void write(ChannelHandlerContext& /*context*/, Ref<Message> message,
               const Promise& promise) override {
        queue->add(std::move(message), promise);
    }
    void handler_removed(ChannelHandlerContext& context) override {
        if (context.channel().is_open()) {
            queue->remove_and_write_all();
        } else {
            queue->remove_and_fail_all(make_error(ErrorKind::closed, "closed"));
        }
    }

    std::unique_ptr<PendingWriteQueue> queue;
};

class Stream final : public ChunkedInput {
public:
    Stream(Ref<ByteBuf> bytes, ByteCount chunk_size)
        : bytes_(std::move(bytes)), chunk_size_(chunk_size) {}

    Ref<Message> read_chunk(const ByteBufAllocator& allocator) override {
        const ByteCount size = std::min(chunk_size_, bytes_->readable_bytes());
        if (size == 0) {
            return nullptr;
        }
        Ref<ByteBuf> chunk = allocator.direct_buffer(size);
        chunk->write_bytes(*bytes_->read_slice(size));
        return chunk;
    }
    [[nodiscard]] bool is_end_of_input() const override { return !bytes_->is_readable(); }
    [[nodiscard]] ByteCount length() const override { return bytes_->writer_index(); }
    [[nodiscard]] ByteCount progress() const override { return bytes_->reader_index(); }

private:
    Ref<ByteBuf> bytes_;
    ByteCount chunk_size_;
};

/// Calls `use` with a handler of its own type, from which the pipeline learns what it implements.
void with_handler(const std::string& kind, const Numbers& n, const auto& use) {
    using std::chrono::milliseconds;
    if (kind == "split") {
        use(std::make_shared<Splitter>(n.at(0)));
    } else if (kind == "hold") {
        use(std::make_shared<Holder>());
    } else if (kind == "chunked") {
        use(std::make_shared<ChunkedWriteHandler>());
    } else if (kind == "idle") {
        use(std::make_shared<IdleStateHandler>(IdleOptions{
            milliseconds(n.at(0)), milliseconds(n.at(1)), milliseconds(n.at(2)), n.at(3) != 0}));
    } else {
        use(std::make_shared<ChannelTrafficShapingHandler>(
            TrafficOptions{n.at(0), milliseconds(n.at(1)), milliseconds(n.at(2)),
                           milliseconds(n.at(3)), n.at(4)}));
    }
}

inline Ref<Message> make_message(std::int64_t id, const std::string& kind, const Numbers& n,
                                 std::function<void()> released) {
    using scenario::Payload;
    scenario::Write source{Payload::direct, {n.at(0)}};
    if (kind == "composite-slice") {
        source = {Payload::composite, Numbers(3, n.at(0))};
    } else if (kind == "heap" || kind == "file") {
        source.payload = kind == "heap" ? Payload::heap : Payload::file;
    }
    Ref<Message> whole = scenario::make_message(source, id, std::move(released));
    ByteBuf* buffer = as_buffer(whole.get());
    if (kind.ends_with("slice")) {
        return buffer->slice(n.at(1), n.at(2));
    }
    if (kind == "duplicate") {
        buffer->skip_bytes(n.at(1));
        return buffer->duplicate();
    }
    return kind == "stream" ? Ref<Message>(make_ref<Stream>(Ref(*buffer), n.at(1))) : whole;
}

}  // namespace highwater::test
