// For a journey that forks: one write becomes several, and its promise waits for them all.

#pragma once

#include <cstddef>
#include <memory>
#include <mutex>

#include "highwater/loop/promise.hpp"

namespace highwater {

/// Internal (Netty: PromiseCombiner). Netty's belongs to one executor. This one has a lock, so the
/// parts may complete on any threads.
class PromiseCombiner {
public:
    /// REQUIRES: `part` is not void, and finish() has not been called.
    void add(const Promise& part);

    /// `whole` completes when all parts have: with success, or with the first failure to come.
    void finish(const Promise& whole);

private:
    /// Shared with the parts' listeners, which outlive the combiner.
    struct Tally {
        void count_down(const Cause& cause);

        std::mutex mutex;
        std::size_t unfinished = 1;  // The parts, and finish().
        Cause first_failure;
        Promise whole;
    };

    std::shared_ptr<Tally> tally_ = std::make_shared<Tally>();
};

}  // namespace highwater
