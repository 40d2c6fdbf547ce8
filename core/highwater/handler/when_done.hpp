// From the end of a write's journey back to a handler that it passed on the way.

#pragma once

#include <functional>
#include <string_view>
#include <utility>

#include "highwater/channel/channel.hpp"

namespace highwater {

/// Internal: runs `work` on the handler's executor once `promise` is done. A plain listener runs on
/// the promise's, which may be another thread. The channel stays alive until then.
inline void run_when_done(ChannelHandlerContext& context, const Promise& promise,
                          std::string_view label, std::function<void()> work) {
    promise.add_listener([&context, channel = Ref(context.channel()), label,
                          work = std::move(work)](const Promise& /*done*/) {
        if (context.executor().in_event_loop()) {
            work();
        } else {
            channel->post(context.executor(), label, work);
        }
    });
}

}  // namespace highwater
