#pragma once

#include <semaphore.h>

namespace highwater::sim {

/// Internal: one thread's permission to run. It is a POSIX semaphore, since the standard one spins
/// first, which only delays the thread that it is waiting for.
class Baton {
public:
    Baton() { sem_init(&semaphore_, 0, 0); }
    ~Baton() { sem_destroy(&semaphore_); }
    Baton(const Baton&) = delete;
    Baton& operator=(const Baton&) = delete;

    void give() { sem_post(&semaphore_); }
    void await() {
        while (sem_wait(&semaphore_) != 0) {  // Only a signal can interrupt it.
        }
    }

private:
    sem_t semaphore_{};
};

}  // namespace highwater::sim
