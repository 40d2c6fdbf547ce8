#include <gtest/gtest.h>

#include "highwater/buffer/allocator.hpp"
#include "highwater/buffer/composite_byte_buf.hpp"
#include "highwater/buffer/size_estimator.hpp"
#include "highwater/pool/thread_context.hpp"

namespace highwater {
namespace {

using namespace std::string_literals;

Ref<ByteBuf> holding(std::string_view text, Memory memory = Memory::direct) {
    auto buffer = make_ref<ByteBuf>(memory);
    buffer->write_string(text);
    return buffer;
}

std::vector<std::size_t> slice_sizes(const ByteBuf& buffer) {
    std::vector<Slice> slices;
    buffer.append_slices(slices);
    std::vector<std::size_t> sizes;
    sizes.reserve(slices.size());
    for (const Slice slice : slices) {
        sizes.push_back(slice.size());
    }
    return sizes;
}

TEST(ByteBuf, WritesAndReadsBigEndian) {
    ByteBuf buffer;
    buffer.write_byte(1).write_short(0x0203).write_int(0).write_long(0x08090A0B0C0D0EFF);
    buffer.set_int(3, 0x04050607);
    EXPECT_EQ(buffer.read_string(7), "\1\2\3\4\5\6\7"s);
    EXPECT_EQ(buffer.read_long(), 0x08090A0B0C0D0EFFU);

    buffer.write_string("\xF1\2\3\4\5\6\7");
    EXPECT_EQ(buffer.read_byte(), 0xF1);
    EXPECT_EQ(buffer.read_short(), 0x0203);
    EXPECT_EQ(buffer.read_int(), 0x04050607U);
    EXPECT_FALSE(buffer.is_readable());
}

TEST(ByteBuf, DoublesUpToFourMebibytesAndThenGrowsBySteps) {
    ByteBuf buffer(Memory::direct, 256);
    buffer.write_string(std::string(257, 'x'));
    EXPECT_EQ(buffer.capacity(), 512);
    buffer.write_string(std::string(9 << 20, 'x'));
    EXPECT_EQ(buffer.capacity(), 12 << 20);
}

TEST(ByteBuf, CanAppendItself) {
    const auto buffer = holding(std::string(64, 'a'));
    buffer->write_bytes(*buffer);
    EXPECT_EQ(buffer->read_string(128), std::string(128, 'a'));
}

TEST(ByteBuf, RefusesWhatIsOutOfRange) {
    const auto buffer = holding("abc");
    EXPECT_THROW(buffer->skip_bytes(4), std::out_of_range);
    EXPECT_THROW(buffer->skip_bytes(-1), std::out_of_range);
    EXPECT_THROW(buffer->set_int(0, 1), std::out_of_range);
    EXPECT_THROW(static_cast<void>(ByteBufAllocator().direct_buffer(-1)), std::out_of_range);
    EXPECT_EQ(buffer->readable_bytes(), 3);
}

TEST(CompositeByteBuf, ReadsAsOneAndOffersItsUnreadParts) {
    const auto partly_read = holding("..cde");
    partly_read->skip_bytes(2);
    CompositeByteBuf composite;
    composite.add_component(holding("ab")).add_component(holding("")).add_component(partly_read);
    composite.write_string("f");
    EXPECT_EQ(slice_sizes(composite), (std::vector<std::size_t>{2, 3, 1}));
    EXPECT_EQ(composite.read_string(3), "abc");
    EXPECT_EQ(slice_sizes(composite), (std::vector<std::size_t>{2, 1}));
    EXPECT_EQ(partly_read->ref_count(), 2);
}

TEST(CompositeByteBuf, IsDirectOnlyIfItHasComponentsAndAllAre) {
    CompositeByteBuf composite;
    EXPECT_FALSE(composite.is_direct());
    EXPECT_TRUE(composite.add_component(holding("a")).is_direct());
    EXPECT_FALSE(composite.add_component(holding("b", Memory::heap)).is_direct());
    EXPECT_FALSE(composite.add_component(holding("c")).is_direct());
}

TEST(ByteBufAllocator, ReusesABufferOnceItsLastReferenceHasGone) {
    ThreadContext thread("fresh", ThreadContext::Role::executor);
    const ThreadContext::Scope scope(thread);
    const auto meter = std::make_shared<BufferMeter>();
    const ByteBufAllocator allocator(meter);
    Ref<ByteBuf> first = allocator.direct_buffer(100);
    Ref<ByteBuf> copy = first;
    const ByteBuf* address = first.get();
    first->write_string(std::string(1000, 'x'));
    first.reset();
    EXPECT_EQ(meter->bytes, 100);
    copy.reset();
    EXPECT_EQ(meter->buffers, 0);

    const Ref<ByteBuf> second = allocator.heap_buffer(128);
    EXPECT_EQ(second.get(), address);
    EXPECT_EQ(second->readable_bytes(), 0);
    EXPECT_EQ(second->capacity(), 128);
    EXPECT_FALSE(second->is_direct());
}

TEST(ByteBufAllocator, GivesRoomForWhatWasAskedAtEverySizeBoundary) {
    for (const std::size_t size : {0U, 1U, 64U, 65U, 4096U, 4097U, 65'536U, 65'537U}) {
        const auto buffer = ByteBufAllocator().direct_buffer(static_cast<ByteCount>(size));
        buffer->write_string(std::string(size, 'x'));
        EXPECT_EQ(buffer->capacity(), size);
    }
}

TEST(SizeEstimate, SeesOnlyBuffersAndTheirHolders) {
    struct Holder : Message {
        [[nodiscard]] const ByteBuf* content() const override { return bytes.get(); }
        Ref<ByteBuf> bytes = holding("12345");
    };
    EXPECT_EQ(default_size_estimate(*holding("abc"), 8), 3);
    EXPECT_EQ(default_size_estimate(*make_ref<Holder>(), 8), 5);
    EXPECT_EQ(default_size_estimate(*make_ref<FileRegion>("any", 0, 1000), 8), 0);
    EXPECT_EQ(default_size_estimate(*make_ref<Message>(), 8), 8);
}

}  // namespace
}  // namespace highwater
