#include "highwater/sim/sync.hpp"

#include <algorithm>

#include "highwater/sim/referee.hpp"
#include "highwater/text/explorer_words.hpp"

namespace highwater::sim {
namespace {

/// A lock or a condition is numbered at its first use, since nobody records while it is made.
trace::Id numbered(trace::Id& id) {
    id = id != 0 ? id : trace::next_id(trace::Series::lock);
    return id;
}

void trace_lock(trace::EventKind kind, trace::Id& lock, std::source_location where) {
    trace::emit(kind, numbered(lock), {}, {}, {}, where);
}

std::string waiting_for_lock(Referee& referee, ThreadIndex holder) {
    return words::waits_for_lock(referee.scheduler().threads()[holder].name);
}

}  // namespace

Lock::Lock(Mutex& mutex, std::source_location where) : mutex_(mutex), where_(where) {
    trace_lock(trace::EventKind::lock_wanted, mutex.trace_id_, where);
    mutex.referee_.pause(
        {.action = words::takes_lock,
         .where = where,
         .can_proceed = [&mutex] { return !mutex.holder_; },
         .why_blocked = [&mutex] { return waiting_for_lock(mutex.referee_, *mutex.holder_); }});
    acquire(where);
}

// A pause throws only if it begins once the run is over.
Lock::~Lock() {  // NOLINT(bugprone-exception-escape)
    release(where_);
    if (Referee& referee = mutex_.referee_;
        referee.pauses_after_unlock && !referee.scheduler().is_over()) {
        referee.pause({.action = words::goes_on_unlocked,
                       .where = std::source_location::current(),
                       .outcome = [] { return words::goes_on_unlocked; }});
    }
}

void Lock::acquire(std::source_location where) {
    mutex_.holder_ = mutex_.referee_.scheduler().running();
    is_held_ = true;
    trace_lock(trace::EventKind::lock_taken, mutex_.trace_id_, where);
}

// It needs no turn of its own: whoever wants the lock can have it before this thread's next one.
void Lock::release(std::source_location where) {
    if (is_held_) {
        mutex_.holder_.reset();
        is_held_ = false;
        trace_lock(trace::EventKind::lock_released, mutex_.trace_id_, where);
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
    lock.release(where);

    const auto is_signalled = [this, self] { return std::ranges::count(waiters_, self) == 0; };
    const Mutex& mutex = lock.mutex_;
    referee_.wait(trace::WaitCause::signal, numbered(trace_id_),
                  {.action = words::returns_from_wait,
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
    lock.acquire(where);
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
    const auto trace_signal = [&](std::string_view woken) {
        trace::emit(trace::EventKind::signal_sent, numbered(trace_id_), woken, {}, {}, where);
    };
    if (waiters_.empty()) {
        last_unheard_signal_ = referee_.turn_number();
        trace_signal("");
    }
    for (std::size_t woken = 0; woken < most && !waiters_.empty(); ++woken) {
        trace_signal(referee_.scheduler().threads()[waiters_.front()].name);
        waiters_.pop_front();
    }
}

}  // namespace highwater::sim
