#include "highwater/scenario/messages.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>
#include <utility>

#include "highwater/buffer/composite_byte_buf.hpp"
#include "highwater/handler/chunked_input.hpp"

namespace highwater::scenario {
namespace {

constexpr ByteCount period = 251;

/// Up to `size` bytes of message `number`, from `offset` on.
Slice pattern(std::int64_t number, ByteCount offset, ByteCount size) {
    static const auto cycles = [] {
        std::array<std::byte, period * 32> bytes{};
        for (std::size_t index = 0; index < bytes.size(); ++index) {
            bytes[index] = static_cast<std::byte>(index % period);
        }
        return bytes;
    }();
    const Slice rest =
        Slice(cycles).subspan(static_cast<std::size_t>((31 * number + offset) % period));
    return rest.first(std::min(rest.size(), static_cast<std::size_t>(size)));
}

void fill(ByteBuf& buffer, std::int64_t number, ByteCount offset, ByteCount size) {
    for (ByteCount done = 0; done < size;) {
        const Slice run = pattern(number, offset + done, size - done);
        buffer.write_bytes(run);
        done += std::ssize(run);
    }
}

/// A region of a file that exists only as the pattern.
class PatternRegion : public FileRegion {
public:
    PatternRegion(std::int64_t number, ByteCount size) : FileRegion("", 0, size), number_(number) {}

    ByteCount read(ByteCount from, std::span<std::byte> into) override {
        const Slice run = pattern(number_, from, std::ssize(into));
        std::ranges::copy(run, into.begin());
        return std::ssize(run);
    }
    void check_file_size() override {}

private:
    std::int64_t number_;
};

class PatternInput final : public ChunkedInput {
public:
    PatternInput(std::int64_t number, ByteCount size, ByteCount chunk_size)
        : number_(number), size_(size), chunk_size_(chunk_size) {}

    Ref<Message> read_chunk(const ByteBufAllocator& allocator) override {
        const ByteCount size = std::min(chunk_size_, size_ - read_);
        if (size == 0) {
            return nullptr;
        }
        Ref<ByteBuf> chunk = allocator.direct_buffer(size);
        fill(*chunk, number_, std::exchange(read_, read_ + size), size);
        // As a write of its own, it would put the trace's names out of step with the scenario's.
        chunk->set_trace_id(trace_id());
        return chunk;
    }
    [[nodiscard]] bool is_end_of_input() const override { return read_ == size_; }
    [[nodiscard]] ByteCount length() const override { return size_; }
    [[nodiscard]] ByteCount progress() const override { return read_; }

private:
    std::int64_t number_;
    ByteCount size_;
    ByteCount chunk_size_;
    ByteCount read_ = 0;
};

template <typename Base>
class Reporting final : public Base {
public:
    template <typename... Arguments>
    explicit Reporting(std::function<void()> released, Arguments... arguments)
        : Base(arguments...), released_(std::move(released)) {}

private:
    ~Reporting() override { released_(); }

    std::function<void()> released_;
};

Ref<Message> make_composite(const Write& write, std::int64_t number,
                            std::function<void()> released) {
    auto composite = make_ref<Reporting<CompositeByteBuf>>(std::move(released));
    for (const ByteCount size : write.sizes) {
        auto component = make_ref<ByteBuf>(Memory::direct, size);
        fill(*component, number, composite->writer_index(), size);
        composite->add_component(std::move(component));
    }
    return composite;
}

}  // namespace

void Encoder::encode(ChannelHandlerContext& /*context*/, const Unencoded& message, ByteBuf& out) {
    if (message.breaks_encoder) {
        throw std::runtime_error("this message cannot be encoded");
    }
    fill(out, message.number, 0, message.size);
}

// A large buffer grows by a fixed step, as Netty's does, so growing to a size takes its square.
Ref<ByteBuf> Encoder::allocate_buffer(ChannelHandlerContext& context, const Unencoded& message,
                                      bool /*prefer_direct*/) {
    return context.allocator().direct_buffer(message.size);
}

Ref<Message> make_message(const Write& write, std::int64_t number, std::function<void()> released) {
    const ByteCount size = write.sizes.empty() ? 0 : write.sizes.front();
    if (write.payload == Payload::composite) {
        return make_composite(write, number, std::move(released));
    }
    if (write.payload == Payload::file) {
        return make_ref<Reporting<PatternRegion>>(std::move(released), number, size);
    }
    if (write.payload == Payload::chunked) {
        return make_ref<PatternInput>(number, size, write.chunk_size);
    }
    if (write.payload == Payload::object || write.payload == Payload::bad_object) {
        auto object = make_ref<Unencoded>();
        object->number = number;
        object->size = size;
        object->breaks_encoder = write.payload == Payload::bad_object;
        return object;
    }
    const Memory memory = write.payload == Payload::heap ? Memory::heap : Memory::direct;
    auto buffer = make_ref<Reporting<ByteBuf>>(std::move(released), memory, size);
    fill(*buffer, number, 0, size);
    return buffer;
}

}  // namespace highwater::scenario
