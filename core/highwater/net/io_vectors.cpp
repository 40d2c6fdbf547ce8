#include "highwater/net/io_vectors.hpp"

#include <algorithm>
#include <climits>
#include <vector>

namespace highwater::net {
namespace {

constexpr std::size_t largest_copied = 128;

}  // namespace

std::span<iovec> io_vectors_for(std::span<const Slice> slices) {
    static thread_local std::vector<iovec> vectors;
    static thread_local std::vector<std::byte> copies(IOV_MAX * largest_copied);
    vectors.clear();
    std::byte* free = copies.data();
    iovec* run = nullptr;  // The last vector, if that is one of copies.
    for (const Slice slice : slices.first(std::min<std::size_t>(slices.size(), IOV_MAX))) {
        if (slice.size() > largest_copied) {
            vectors.push_back({const_cast<std::byte*>(slice.data()), slice.size()});
            run = nullptr;
            continue;
        }
        if (run == nullptr) {
            run = &vectors.emplace_back(iovec{free, 0});
        }
        free = std::copy_n(slice.data(), slice.size(), free);
        run->iov_len += slice.size();
    }
    return vectors;
}

}  // namespace highwater::net
