// Where the forks of a journey join again, on the thread of the last one's listener.

#include "highwater/loop/promise_combiner.hpp"

namespace highwater {

void PromiseCombiner::add(const Promise& part) {
    {
        const std::scoped_lock lock(tally_->mutex);
        tally_->unfinished += 1;
    }
    part.add_listener([tally = tally_](const Promise& done) { tally->count_down(done.cause()); });
}

void PromiseCombiner::finish(const Promise& whole) {
    tally_->whole = whole;
    tally_->count_down(nullptr);
}

void PromiseCombiner::Tally::count_down(const Cause& cause) {
    std::unique_lock lock(mutex);
    first_failure = first_failure ? first_failure : cause;
    if (--unfinished > 0) {
        return;
    }
    lock.unlock();
    first_failure ? whole.try_failure(first_failure) : whole.try_success();
}

}  // namespace highwater
