#include "highwater/net/io_vectors.hpp"

#include <gtest/gtest.h>

#include <string>
#include <vector>

namespace highwater::net {
namespace {

std::vector<std::string> as_the_kernel_sees(const std::vector<std::string>& texts) {
    std::vector<Slice> slices;
    slices.reserve(texts.size());
    for (const std::string& text : texts) {
        slices.push_back(std::as_bytes(std::span(text)));
    }
    std::vector<std::string> seen;
    for (const iovec& vector : io_vectors_for(slices)) {
        seen.emplace_back(static_cast<const char*>(vector.iov_base), vector.iov_len);
    }
    return seen;
}

TEST(IoVectors, SmallNeighboursAreJoinedAndOrderIsKept) {
    const std::string large(129, 'x');
    EXPECT_EQ(as_the_kernel_sees({"a", "bc", large, large, "d", "e"}),
              (std::vector<std::string>{"abc", large, large, "de"}));
}

TEST(IoVectors, NoMoreThan1024SlicesAreTaken) {
    const std::vector<std::string> many(1100, std::string(128, 'x'));
    EXPECT_EQ(as_the_kernel_sees(many), std::vector{std::string(std::size_t{1024} * 128, 'x')});
}

}  // namespace
}  // namespace highwater::net
