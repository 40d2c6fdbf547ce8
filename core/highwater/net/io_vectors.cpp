#include "highwater/net/io_vectors.hpp"

#include <algorithm>
#include <climits>
#include <vector>

namespace highwater::net {

std::span<iovec> io_vectors_for(std::span<const Slice> slices) {
    static thread_local std::vector<iovec> vectors;
    vectors.clear();
    for (const Slice slice : slices.first(std::min<std::size_t>(slices.size(), IOV_MAX))) {
        vectors.push_back({const_cast<std::byte*>(slice.data()), slice.size()});
    }
    return vectors;
}

}  // namespace highwater::net
