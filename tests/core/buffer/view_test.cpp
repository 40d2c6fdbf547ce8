#include <gmock/gmock.h>

#include "highwater/buffer/allocator.hpp"
#include "highwater/buffer/composite_byte_buf.hpp"

namespace highwater::test {
namespace {

Ref<ByteBuf> filled(std::string_view text, const ByteBufAllocator& allocator = {}) {
    Ref<ByteBuf> buffer = allocator.direct_buffer(std::ssize(text));
    buffer->write_string(text);
    return buffer;
}

std::string rest_of(const Ref<ByteBuf>& buffer) {
    return buffer->read_string(buffer->readable_bytes());
}

TEST(View, ADuplicateStartsWithTheSameIndexesAndMovesAlone) {
    const Ref<ByteBuf> source = filled("abcdef");
    source->skip_bytes(2);
    const Ref<ByteBuf> copy = source->duplicate();
    EXPECT_EQ(copy->reader_index(), 2);
    EXPECT_EQ(rest_of(copy), "cdef");
    EXPECT_EQ(source->reader_index(), 2);
}

TEST(View, ASliceCountsFromZero) {
    const Ref<ByteBuf> source = filled("abcdef");
    EXPECT_EQ(rest_of(source->read_slice(2)), "ab");
    EXPECT_EQ(source->slice()->reader_index(), 0);
    EXPECT_EQ(rest_of(source->slice()), "cdef");
    EXPECT_EQ(rest_of(source->slice(1, 4)->slice(1, 2)), "cd");
    EXPECT_EQ(rest_of(source->slice(6, 0)), "");
}

TEST(View, ARangeOutsideTheWrittenBytesIsRefused) {
    const Ref<ByteBuf> source = filled("abc");
    for (const auto& [index, length] : {std::pair{-1, 1}, {0, -1}, {0, 4}, {3, 1}, {4, 0}}) {
        EXPECT_THROW(static_cast<void>(source->slice(index, length)), std::out_of_range);
    }
    EXPECT_THROW(static_cast<void>(source->read_slice(4)), std::out_of_range);
    EXPECT_THROW(source->duplicate()->write_byte(1), std::out_of_range);
    EXPECT_EQ(rest_of(source), "abc");
}

TEST(View, TheMemoryIsSharedEvenAfterItHasGrown) {
    const Ref<ByteBuf> source = filled("..abcd");
    const Ref<ByteBuf> view = source->slice(2, 4);
    source->write_string(std::string(1000, 'x'));
    view->set_int(0, 0x41424344);
    EXPECT_EQ(source->read_string(6), "..ABCD");
    EXPECT_EQ(rest_of(view), "ABCD");
}

TEST(View, TheSmallestKeepsItsWholeBuffer) {
    const auto meter = std::make_shared<BufferMeter>();
    Ref<ByteBuf> view = filled(std::string(5000, 'x'), ByteBufAllocator(meter))->slice(0, 1);
    EXPECT_EQ(meter->bytes, 5000);
    view.reset();
    EXPECT_EQ(meter->bytes, 0);
}

TEST(View, OneOfACompositeHasASliceForEachComponentThatItTouches) {
    const auto whole = make_ref<CompositeByteBuf>();
    whole->add_component(filled("ab"))
        .add_component(filled("cd")->slice())
        .add_component(filled("ef"));
    std::vector<Slice> slices;
    whole->slice(1, 2)->append_slices(slices);
    EXPECT_THAT(slices, testing::ElementsAre(testing::SizeIs(1), testing::SizeIs(1)));
    EXPECT_EQ(rest_of(whole->slice(1, 4)), "bcde");
}

TEST(View, SlicingInALoopBuildsNoChain) {
    Ref<ByteBuf> view = filled(std::string(200'000, 'x') + "end");
    while (view->readable_bytes() > 3) {
        view = view->slice(1, view->readable_bytes() - 1);
    }
    EXPECT_EQ(rest_of(view), "end");
}

}  // namespace
}  // namespace highwater::test
