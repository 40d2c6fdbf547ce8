#pragma once

#include <sys/uio.h>

#include <span>

#include "highwater/buffer/byte_buf.hpp"

namespace highwater::net {

/// Internal: the bytes of up to 1024 slices, as sendmsg takes them. Valid until this thread calls
/// it again. The kernel pays more to start on a slice than we do to copy a small one, so
/// neighbouring small ones are copied together.
[[nodiscard]] std::span<iovec> io_vectors_for(std::span<const Slice> slices);

}  // namespace highwater::net
