// What a message weighs in the eyes of the water marks. It is asked twice on the journey: for the
// task (step 3), and for the entry (step 5), by when an encoder may have changed the answer.

#pragma once

#include <algorithm>

#include "highwater/buffer/byte_buf.hpp"
#include "highwater/buffer/file_region.hpp"
#include "highwater/trace/largest_value.hpp"

namespace highwater {

/// Says how many bytes a message counts for towards the water marks (Netty: MessageSizeEstimator).
/// It is called on whichever thread writes.
using MessageSizeEstimator = ByteCount (*)(Message& message, ByteCount unknown_size);

/// Netty: DefaultMessageSizeEstimator. Only bytes have a size. A file region counts for nothing,
/// and any other object for `unknown_size`, however large its encoding will be.
[[nodiscard]] inline ByteCount default_size_estimate(Message& message, ByteCount unknown_size) {
    if (const ByteBuf* buffer = as_buffer(&message)) {
        return buffer->readable_bytes();
    }
    if (message.form() == MessageForm::file) {
        return 0;
    }
    const ByteBuf* content = message.content();
    return content != nullptr ? content->readable_bytes() : unknown_size;
}

/// The bytes that a message will put on the wire, or -1 if it is not encoded yet.
[[nodiscard]] inline ByteCount total_bytes(Message& message) {
    if (const ByteBuf* buffer = as_buffer(&message)) {
        return buffer->readable_bytes();
    }
    const FileRegion* region = as_file(&message);
    return region != nullptr ? region->count() : -1;
}

/// Internal: what a message really weighs, or -1 if nobody knows.
[[nodiscard]] inline ByteCount real_weight(Message& message) {
    const bool is_object = message.form() == MessageForm::object;
    return std::clamp<ByteCount>(is_object ? message.weight_for_trace() : total_bytes(message), -1,
                                 trace::largest_value);
}

}  // namespace highwater
