#include "visualizer/desktop/system/deferred_signals.hpp"

#include <atomic>
#include <csignal>
#include <initializer_list>

namespace highwater::desktop {
namespace {

std::atomic<int> caught_signal = 0;

/// A signal that the program was started to ignore, as by nohup, stays ignored.
void handle_ending_signals(void (*handler)(int)) {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
        if (std::signal(signal, handler) == SIG_IGN) {
            std::signal(signal, SIG_IGN);
        }
    }
}

}  // namespace

DeferredSignals::DeferredSignals() {
    handle_ending_signals([](int signal) { caught_signal = signal; });
}

DeferredSignals::~DeferredSignals() {
    handle_ending_signals(SIG_DFL);
    if (is_one_waiting()) {
        std::raise(caught_signal);
    }
}

bool DeferredSignals::is_one_waiting() { return caught_signal != 0; }

}  // namespace highwater::desktop
