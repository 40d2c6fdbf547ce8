#include "highwater/sim/sync.hpp"

#include <algorithm>

#include "highwater/sim/referee.hpp"
#include "highwater/text/explorer_words.hpp"

namespace highwater::sim {
namespace {

std::string waiting_for_lock(Referee& referee, ThreadIndex holder) {
    return words::waits_for_lock(referee.scheduler().threads()[holder].name);
}

}  // namespace

Lock::Lock(Mutex& mutex, std::source_location where) : mutex_(mutex) {
    mutex.referee_.pause(
        {.action = words::takes_lock,
         .where = where,
         .can_proceed = [&mutex] { return !mutex.holder_; },
         .why_blocked = [&mutex] { return waiting_for_lock(mutex.referee_, *mutex.holder_); }});
    acquire();
}

// A pause throws only if it begins once the run is over.
Lock::~Lock() {  // NOLINT(bugprone-exception-escape)
    release();
    if (Referee& referee = mutex_.referee_;
        referee.pauses_after_unlock && !referee.scheduler().is_over()) {
        referee.pause({.action = words::goes_on_unlocked,
                       .where = std::source_location::current(),
                       .outcome = [] { return words::goes_on_unlocked; }});
    }
}

void Lock::acquire() {
    mutex_.holder_ = mutex_.referee_.scheduler().running();
    is_held_ = true;
}

// It needs no turn of its own: whoever wants the lock can have it before this thread's next one.
void Lock::release() {
    if (is_held_) {
        mutex_.holder_.reset();
        is_held_ = false;
    }
}

void ConditionVariable::wait(Lock& lock, std::source_location where) { wait(lock, false, where); }

void ConditionVariable::wait_for(Lock& lock, Nanoseconds /*timeout*/, std::source_location where) {
    wait(lock, true, where);
}

void ConditionVariable::wait(Lock& lock, bool has_timeout, std::source_location where) {
    referee_.pause({.action = words::begins_to_wait, .where = where, .outcome = [] {
                        return words::begins_to_wait;
                    }});
    const ThreadIndex self = referee_.scheduler().running();
    waiters_.push_back(self);
    lock.release();

    const auto is_signalled = [this, self] { return std::ranges::count(waiters_, self) == 0; };
    const Mutex& mutex = lock.mutex_;
    referee_.pause({.action = words::returns_from_wait,
                    .where = where,
                    .outcome = [] { return words::returns_from_wait; },
                    .can_proceed = [&] { return is_signalled() && !mutex.holder_; },
                    .why_blocked =
                        [&] {
                            return is_signalled() ? waiting_for_lock(referee_, *mutex.holder_)
                                                  : words::waits_for_signal;
                        },
                    .has_timeout = has_timeout,
                    .missed_signal = last_unheard_signal_ > referee_.last_look()});
    lock.acquire();
    referee_.note_look();
}

void ConditionVariable::notify_one(std::source_location where) { notify(1, where); }

void ConditionVariable::notify_all(std::source_location where) { notify(max_threads, where); }

void ConditionVariable::notify(std::size_t most, std::source_location where) {
    referee_.pause({.action = words::signals, .where = where, .outcome = [this] {
                        return waiters_.empty()
                                   ? words::signals_nobody
                                   : words::signals_thread(
                                         referee_.scheduler().threads()[waiters_.front()].name);
                    }});
    if (waiters_.empty()) {
        last_unheard_signal_ = referee_.turn_number();
        return;
    }
    waiters_.erase(waiters_.begin(),
                   waiters_.begin() + static_cast<std::ptrdiff_t>(std::min(most, waiters_.size())));
}

}  // namespace highwater::sim
