// For the trace alone: telling what a handler holds, whether the water marks count it or not.

#include "highwater/channel/holdings.hpp"

#include <algorithm>

#include "highwater/buffer/size_estimator.hpp"
#include "highwater/trace/fields.hpp"

namespace highwater {

Holdings::Share Holdings::weigh_in(Message& message, ByteCount counted,
                                   std::source_location where) {
    const ByteCount weight = real_weight(message);
    const Share share{.messages = 1,
                      .unweighed = weight < 0 ? 1 : 0,
                      .bytes = std::max<ByteCount>(weight, 0),
                      .counted = counted};
    change(share, 1, where);
    return share;
}

void Holdings::change(const Share& share, std::int64_t sign, std::source_location where) {
    sums_.messages += sign * share.messages;
    sums_.unweighed += sign * share.unweighed;
    sums_.counted += sign * share.counted;
    trace::add(sums_.bytes, sign * share.bytes);  // An object may claim any weight.

    const bool is_known =
        sums_.unweighed == 0 && sums_.bytes >= 0 && sums_.bytes <= trace::largest_value;
    trace::emit(trace::EventKind::handler_holds, handler_, sums_.messages,
                is_known ? sums_.bytes : -1, sums_.counted, where);
}

}  // namespace highwater
