#pragma once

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

}  // namespace highwater::desktop
