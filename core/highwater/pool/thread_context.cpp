// A thread's context begins before its first write, and takes its pools with it when it ends.

#include "highwater/pool/thread_context.hpp"

#include <pthread.h>

#include <algorithm>
#include <atomic>
#include <system_error>
#include <utility>

#include "highwater/pool/object_pool.hpp"

namespace highwater {
namespace {

std::atomic<ThreadContext::Id> last_id{0};

void throw_if_failed(int error) {
    if (error != 0) {
        throw std::system_error(error, std::generic_category(), "thread-specific storage");
    }
}

}  // namespace

ThreadContext::ThreadContext(std::string name, Role role)
    : id_(++last_id), name_(std::move(name)), role_(role) {}

ThreadContext::~ThreadContext() {
    for (ObjectPool* pool : pools_) {
        if (pool != nullptr) {
            pool->abandon();
        }
    }
}

void ThreadContext::adopt_pool(std::size_t slot, ObjectPool& pool) {
    pools_.resize(std::max(pools_.size(), slot + 1));
    pools_[slot] = &pool;
}

// Netty: InternalThreadLocalMap.slowGet. For a thread that the library did not start.
ThreadContext& ThreadContext::adopt_this_thread() {
    // A thread_local object would die too early: the destructors of the user's own thread_local
    // and static objects may still write and close. A key's destructor runs after them.
    static const pthread_key_t key = [] {
        pthread_key_t created{};
        throw_if_failed(pthread_key_create(&created, [](void* /*context*/) { end_own_context(); }));
        return created;
    }();
    auto context = std::make_unique<ThreadContext>("app", Role::application);
    throw_if_failed(pthread_setspecific(key, context.get()));
    own_ = context.release();
    make_current(own_);
    return *own_;
}

// The thread that ends the process runs no key destructors, so for that one it runs on unloading.
void ThreadContext::end_own_context() {
    make_current(nullptr);
    delete std::exchange(own_, nullptr);
}

}  // namespace highwater
