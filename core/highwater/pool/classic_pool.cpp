// Which object a write gets for its journey in the older releases, and the long way home of one
// that has crossed threads.

#include "highwater/pool/classic_pool.hpp"

#include <algorithm>
#include <bit>
#include <limits>

namespace highwater {
namespace {

using trace::EventKind;

constexpr std::size_t link_slots = 16;
constexpr std::size_t unlimited = std::numeric_limits<std::size_t>::max();

}  // namespace

ClassicLimits ClassicLimits::of_4_1_48(const PoolLimits& limits) {
    // Netty allows two foreign stacks a processor. Two processors keep runs the same everywhere.
    return {.capacity = limits.capacity,
            .ratio = static_cast<int>(std::bit_ceil(static_cast<unsigned>(limits.ratio))),
            .shared_budget = std::max(limits.capacity / 2, link_slots),
            .foreign_stacks = 4};
}

ClassicLimits ClassicLimits::of_4_0_29() {
    return {
        .capacity = 262'144, .ratio = 0, .shared_budget = unlimited, .foreign_stacks = unlimited};
}

bool ClassicPool::RatioFilter::keeps_next() {
    if (dropped_ < ratio_) {
        ++dropped_;
        return false;
    }
    dropped_ = 0;
    return true;
}

std::vector<Recyclable*> ClassicPool::ForeignQueue::unread() const {
    std::vector<Recyclable*> objects;
    for (const Link& link : links) {
        objects.insert(objects.end(), link.objects.begin() + static_cast<std::ptrdiff_t>(link.read),
                       link.objects.end());
    }
    return objects;
}

ClassicPool::ClassicPool(const PoolSpec& spec, const ThreadContext& owner,
                         const ClassicLimits& limits)
    : ObjectPool(spec, owner),
      limits_(limits),
      filter_(limits.ratio),
      budget_(limits.capacity == 0 ? 0 : limits.shared_budget) {
    trace_size(EventKind::pool_stack_set, 0);
    trace_size(EventKind::pool_queue_set, 0);
}

// Netty: Recycler.Stack.pop. On the owner's thread. The others' queues cost more to read, so they
// wait until the stack is empty.
Recyclable& ClassicPool::get() {
    if (stack_.empty()) {
        scavenge();
    }
    if (stack_.empty()) {
        return create();
    }
    Recyclable* newest = stack_.back();
    stack_.pop_back();
    trace_size(EventKind::pool_stack_set, stack_.size());
    return *newest;
}

// Netty: Recycler.Stack.push. On any thread, but only the owner's may touch the stack.
void ClassicPool::recycle(Recyclable& object) {
    const bool kept = on_owner_thread() ? push_now(object) : push_later(object);
    if (!kept) {
        drop(object);
    }
}

// 4.0.29 has no filters, and so no verdicts to show.
bool ClassicPool::passes(RatioFilter& filter, const Recyclable& object,
                         std::source_location where) {
    const bool kept = filter.keeps_next();
    if (limits_.ratio > 0) {
        trace_verdict(
            &filter == &filter_ ? EventKind::pool_filtered : EventKind::pool_queue_filtered, object,
            kept, where);
    }
    return kept;
}

bool ClassicPool::push_now(Recyclable& object) {
    if (stack_.size() >= limits_.capacity) {
        return false;
    }
    // The stack's filter judges an object only until it has passed once.
    object.admitted = object.admitted || passes(filter_, object);
    if (object.admitted) {
        stack_.push_back(&object);
        trace_size(EventKind::pool_stack_set, stack_.size());
    }
    return object.admitted;
}

// Netty: WeakOrderQueue.add. On a thread that does not own the object: for a WriteTask, the loop.
bool ClassicPool::push_later(Recyclable& object) {
    const std::scoped_lock lock(mutex_);
    ForeignQueue* queue = lifetime_ != nullptr ? queue_of(ThreadContext::current()) : nullptr;
    // A queue's filter judges every object, every time.
    if (queue == nullptr || !passes(queue->filter, object)) {
        return false;
    }
    if (queue->links.back().objects.size() == link_slots && !add_link(*queue)) {
        return false;
    }
    queue->links.back().objects.push_back(&object);
    trace_size(EventKind::pool_queue_set, ++queued_);
    return true;
}

// Netty: Recycler.Stack.pushLater. A loop that serves many writers would keep a queue for each, so
// past a limit it refuses a stack for good, and drops all its objects.
ClassicPool::ForeignQueue* ClassicPool::queue_of(ThreadContext& thread) {
    const auto known = std::ranges::find(queues_, thread.id(), &ForeignQueue::thread);
    if (known != queues_.end()) {
        return &*known;
    }
    if (std::ranges::find(refused_threads_, thread.id()) != refused_threads_.end()) {
        return nullptr;
    }
    std::erase_if(thread.foreign_stacks, [](const auto& stack) { return stack.expired(); });
    if (thread.foreign_stacks.size() >= limits_.foreign_stacks) {
        refused_threads_.push_back(thread.id());
        return nullptr;
    }
    ForeignQueue queue{thread.id(), thread.lifetime, RatioFilter(limits_.ratio), {}};
    if (!add_link(queue)) {
        return nullptr;
    }
    thread.foreign_stacks.emplace_back(lifetime_);
    return &queues_.emplace_front(std::move(queue));
}

// The budget bounds what piles up for an owner that has stopped asking.
bool ClassicPool::add_link(ForeignQueue& queue) {
    if (budget_ < link_slots) {
        return false;
    }
    budget_ -= link_slots;
    queue.links.emplace_back();
    return true;
}

// Netty: Recycler.Stack.scavenge. On the owner's thread. It resumes at the queue that last had
// something, and lets go of those whose thread has ended.
void ClassicPool::scavenge() {
    const std::scoped_lock lock(mutex_);
    auto queue = cursor_ != queues_.end() ? cursor_ : queues_.begin();
    while (queue != queues_.end() && stack_.empty() && !transfer(*queue)) {
        const bool thread_has_ended = queue->thread_lifetime.expired();
        while (thread_has_ended && transfer(*queue)) {
        }
        // Netty never unlinks the front, where other threads insert.
        if (!thread_has_ended || queue == queues_.begin()) {
            ++queue;
            continue;
        }
        for (Recyclable* object : queue->unread()) {
            trace_size(EventKind::pool_queue_set, --queued_);
            drop(*object);
        }
        budget_ += link_slots * queue->links.size();
        queue = queues_.erase(queue);
    }
    cursor_ = stack_.empty() ? queues_.begin() : queue;
}

// Netty: WeakOrderQueue.transfer. At most one link a call. True if an object reached the stack.
bool ClassicPool::transfer(ForeignQueue& queue) {
    free_spent_link(queue);
    const std::size_t size_before = stack_.size();
    Link& link = queue.links.front();
    const std::size_t end =
        std::min(link.objects.size(), link.read + limits_.capacity - size_before);
    for (; link.read < end; ++link.read) {
        Recyclable& object = *link.objects[link.read];
        trace_size(EventKind::pool_queue_set, --queued_);
        if (!push_now(object)) {
            drop(object);
        }
    }
    free_spent_link(queue);
    return stack_.size() > size_before;
}

void ClassicPool::free_spent_link(ForeignQueue& queue) {
    if (queue.links.front().read == link_slots && queue.links.size() > 1) {
        queue.links.pop_front();
        budget_ += link_slots;
    }
}

void ClassicPool::close() {
    const std::scoped_lock lock(mutex_);
    lifetime_.reset();
    for (const ForeignQueue& queue : queues_) {
        std::ranges::copy(queue.unread(), std::back_inserter(stack_));
    }
    for (Recyclable* object : stack_) {
        destroy(*object);
    }
    stack_.clear();
    queues_.clear();
}

}  // namespace highwater
