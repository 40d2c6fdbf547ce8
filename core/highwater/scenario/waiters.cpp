#include "highwater/scenario/waiters.hpp"

#include <utility>

namespace highwater::scenario {

void Waiters::await(const std::string& thread, const Channel& channel) {
    const trace::Frame frame("await", channel.trace_about());
    trace::emit(trace::EventKind::wait_began, condition(), trace::WaitCause::signal,
                /*timed*/ false);
    threads_.push_back(thread);
}

std::vector<std::string> Waiters::notify_all(const Channel& channel) {
    const trace::Frame frame("notify", channel.trace_about());
    if (threads_.empty()) {
        trace::emit(trace::EventKind::signal_sent, condition(), std::string_view());
    }
    for (const std::string& thread : threads_) {
        trace::emit(trace::EventKind::signal_sent, condition(), {thread});
        simulation_.on(thread, [] { trace::emit(trace::EventKind::wait_ended); });
    }
    return std::exchange(threads_, {});
}

trace::Id Waiters::condition() {
    condition_ = condition_ != 0 ? condition_ : trace::next_id(trace::Series::lock);
    return condition_;
}

}  // namespace highwater::scenario
