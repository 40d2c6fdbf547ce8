// How a journey ends if an encoder throws, in step 2.

#pragma once

#include "highwater/loop/error.hpp"

namespace highwater {

/// Internal: `cause` inside Netty's EncoderException, unless it is one already.
[[nodiscard]] inline Cause as_encoder_error(const Cause& cause) {
    return kind_of(cause) == ErrorKind::encoder
               ? cause
               : make_error(ErrorKind::encoder, "encoding failed", cause);
}

}  // namespace highwater
