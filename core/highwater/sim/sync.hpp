#pragma once

#include <cstddef>
#include <deque>
#include <optional>
#include <source_location>

#include "highwater/sim/schedule.hpp"
#include "highwater/sim/world.hpp"

// A mutex and a condition variable for the threads of a World. They behave as the standard ones
// do, except that a wait never ends without a signal, and notify_one wakes the longest waiter.
namespace highwater::sim {

/// Not re-entrant: a thread that locks it twice is deadlocked. Lock it with a Lock.
class Mutex {
public:
    explicit Mutex(World& world) : referee_(world.referee()) {}
    Mutex(const Mutex&) = delete;
    Mutex& operator=(const Mutex&) = delete;

private:
    friend class Lock;
    friend class ConditionVariable;

    Referee& referee_;
    std::optional<ThreadIndex> holder_;
    trace::Id trace_id_ = 0;
};

/// Holds a mutex until the end of its scope, like a `synchronized` block.
class [[nodiscard]] Lock {
public:
    explicit Lock(Mutex& mutex, std::source_location where = std::source_location::current());
    ~Lock();
    Lock(const Lock&) = delete;
    Lock& operator=(const Lock&) = delete;

private:
    friend class ConditionVariable;

    void acquire(std::source_location where);
    void release(std::source_location where);

    Mutex& mutex_;
    std::source_location where_;
    bool is_held_ = false;
};

class ConditionVariable {
public:
    explicit ConditionVariable(World& world) : referee_(world.referee()) {}
    ConditionVariable(const ConditionVariable&) = delete;
    ConditionVariable& operator=(const ConditionVariable&) = delete;

    /// Releases the lock and begins to wait, in one step; takes the lock again after a signal.
    void wait(Lock& lock, std::source_location where = std::source_location::current());

    /// The same. If it comes to the timeout, the run ends there with a finding.
    void wait_for(Lock& lock, Nanoseconds timeout,
                  std::source_location where = std::source_location::current());

    /// A signal wakes those who are waiting now. It is not kept for anyone who comes later.
    void notify_one(std::source_location where = std::source_location::current());
    void notify_all(std::source_location where = std::source_location::current());

private:
    void wait(Lock& lock, bool has_timeout, std::source_location where);
    void notify(std::size_t most, std::source_location where);

    Referee& referee_;
    std::deque<ThreadIndex> waiters_;
    std::size_t last_unheard_signal_ = 0;  // The number of its turn.
    trace::Id trace_id_ = 0;
};

}  // namespace highwater::sim
