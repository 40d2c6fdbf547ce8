#include <fmt/core.h>
#include <gtest/gtest.h>

#include <map>
#include <string>
#include <utility>

#include "highwater/pool/recycler.hpp"
#include "highwater/sim/simulation.hpp"
#include "lessons/harness/expect.hpp"
#include "lessons/harness/recording.hpp"
#include "lessons/harness/script.hpp"

namespace highwater::lessons {
namespace {

/// Numbered from 1 in the order of making.
struct Object : Recyclable {
    static inline int made = 0;
    static inline int freed = 0;

    ~Object() override { freed += 1; }

    int number = ++made;
};

constinit Recycler<Object> usual("Object", {}, /*traced=*/true);
/// It admits every object, so that a test can follow them all.
constinit Recycler<Object> tiny("Object", {.capacity = 4, .ratio = 1, .batch = 3}, /*traced=*/true);

/// The loop owns the pool.
class Pool : public testing::Test {
protected:
    Pool() { Object::made = Object::freed = 0; }

    /// Returns the objects' numbers, as in "3 2 1".
    std::string get(Recycler<Object>& recycler, int count) {
        sim.step(fmt::format("the owner gets {}", count));
        std::string numbers;
        sim.on("loop", [&] {
            for (int index = 0; index < count; ++index) {
                Pooled<Object> object = recycler.get(RecyclerPolicy::modern);
                const int number = object->number;
                expect_that(!in_use.contains(number),
                            fmt::format("get gave out object {}, which is in use already. An "
                                        "object must leave the pool when it is handed out.",
                                        number));
                numbers += (numbers.empty() ? "" : " ") + std::to_string(number);
                in_use.emplace(number, std::move(object));
            }
        });
        return numbers;
    }

    void recycle(std::string_view thread, int first, int last) {
        const char* who = thread == "loop" ? "the owner" : "another thread";
        sim.step(first == last ? fmt::format("{} recycles object {}", who, first)
                               : fmt::format("{} recycles objects {} to {}", who, first, last));
        sim.on(thread, [&] {
            for (int number = first; number <= last; ++number) {
                in_use.erase(number);
            }
        });
    }

    Recording recording{netty_4_2_7.name};
    sim::Simulation sim{netty_4_2_7, recording.recorder()};
    sim::Connection connection = sim.connect();
    std::map<int, Pooled<Object>> in_use;
};

TEST_F(Pool, TheFirstObjectIsReused) {
    get(usual, 1);
    recycle("loop", 1, 1);
    expect("Objects dropped", Object::freed, 0,
           "get admits the first object that it makes, and recycle keeps what is admitted.");
    expect("The object handed out", get(usual, 1), "1",
           "get looks in the pool before it makes a new object.");
    expect("The next object", get(usual, 1), "2", "The pool is empty again, so get makes one.");
}

TEST_F(Pool, TheBatchGivesItsNewestFirst) {
    get(tiny, 3);
    recycle("loop", 1, 3);
    expect("Objects dropped", Object::freed, 0,
           "This pool's ratio_ is 1, so it admits every object. Admit one when the count "
           "reaches ratio_, not when it has passed it.");
    expect("The objects handed out", get(tiny, 3), "3 2 1",
           "What the owner recycles goes to the batch, which is a stack.");
}

TEST_F(Pool, OtherThreadsUseTheQueue) {
    get(tiny, 3);
    recycle("app", 1, 3);
    expect("Objects dropped", Object::freed, 0, "Any thread may bring an admitted object back.");
    expect("The objects handed out", get(tiny, 3), "1 2 3",
           "Only the owner may touch the batch. Other threads offer to the queue, and get polls "
           "that when the batch is empty.");
}

TEST_F(Pool, TheBatchComesBeforeTheQueue) {
    get(tiny, 2);
    recycle("app", 1, 1);
    recycle("loop", 2, 2);
    expect("The objects handed out", get(tiny, 2), "2 1",
           "Poll the queue only when the batch is empty.");
}

TEST_F(Pool, AFullQueueDrops) {
    get(tiny, 6);
    recycle("app", 1, 6);
    expect("Objects dropped", Object::freed, 2,
           "This queue holds 4. When offer returns false the object is still yours to drop.");
}

TEST_F(Pool, AFullBatchOverflowsIntoTheQueue) {
    get(tiny, 5);
    recycle("loop", 1, 5);
    expect("The objects handed out", get(tiny, 5), "3 2 1 4 5",
           "This pool's batch_capacity_ is 3. What does not fit goes to the queue.");
}

TEST_F(Pool, OneNewObjectInEightIsAdmitted) {
    get(usual, 17);
    recycle("app", 1, 17);
    const int dropped = Object::freed;
    expect("The objects handed out", get(usual, 3), "1 9 17",
           "Admit the first new object and then one in every 8, and keep no others.");
    expect("Objects dropped", dropped, 14, "An object that is not kept must be dropped.");
}

TEST_F(Pool, OnlyNewObjectsAreCounted) {
    for (int round = 0; round < 3; ++round) {
        expect("The object handed out", get(usual, 1), "1",
               "Once an object is admitted, it is welcome back any number of times.");
        recycle("app", 1, 1);
    }
    get(usual, 9);
    recycle("loop", 1, 9);
    expect("The objects handed out", get(usual, 2), "9 1",
           "The ratio counts the objects that are made, not the calls of get, and it holds for "
           "the owner too.");
}

TEST(WriteTasks, OneTaskCarriesEveryWrite) {
    Script script("netty 4.2.7\nshow pool");
    for (int round = 0; round < 4; ++round) {
        script.step("app write-flush 100");
        expect("The write's task", script.heard("task"), round == 0 ? "task new" : "task reused",
               "A worker's pool has a batch_capacity_ of zero, and lives on its queue alone.");
        script.step("loop run");
    }
}

}  // namespace
}  // namespace highwater::lessons
