#pragma once

#include <chrono>
#include <future>
#include <stop_token>

namespace highwater::desktop {

/// Holds back Ctrl-C and its like for as long as it lives, and then lets the signal have its
/// effect. Compilers and tests run in process groups of their own, which Ctrl-C does not reach, so
/// they have to be ended first, and their files removed.
class DeferredSignals {
public:
    DeferredSignals();
    ~DeferredSignals();
    DeferredSignals(const DeferredSignals&) = delete;
    DeferredSignals& operator=(const DeferredSignals&) = delete;

    [[nodiscard]] static bool is_one_waiting();
};

/// Does the work on another thread, and asks it to stop once a signal waits. Returns its result.
/// REQUIRES: a DeferredSignals lives.
template <typename Work>
auto until_a_signal(const Work& work) {
    const std::stop_source stop;
    auto result = std::async(std::launch::async, [&] { return work(stop.get_token()); });
    while (result.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready) {
        if (DeferredSignals::is_one_waiting()) {
            stop.request_stop();
        }
    }
    return result.get();
}

}  // namespace highwater::desktop
