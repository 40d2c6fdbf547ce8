#include "highwater/pool/recycler.hpp"

#include <gtest/gtest.h>

#include <deque>
#include <optional>
#include <thread>
#include <vector>

namespace highwater {
namespace {

using enum RecyclerPolicy;
using Numbers = std::vector<int>;

std::atomic<int> made{0};
std::atomic<int> alive{0};

struct Thing final : Recyclable {
    Thing() { ++alive; }
    ~Thing() override { --alive; }
    int number = made++;
};

constinit Recycler<Thing> things("Thing");
constinit Recycler<Thing> unpooled("Thing", {.capacity = 0});
constinit Recycler<Thing> all_kept("Thing", {.ratio = 1});

class RecyclerTest : public testing::Test {
protected:
    RecyclerTest() { made = 0; }
    void TearDown() override {
        owner.reset();
        other.reset();
        EXPECT_EQ(alive, 0);
    }

    std::vector<Pooled<Thing>> get(RecyclerPolicy policy, int count,
                                   Recycler<Thing>& from = things) {
        const ThreadContext::Scope scope(*owner);
        std::vector<Pooled<Thing>> objects;
        objects.reserve(static_cast<std::size_t>(count));
        for (int index = 0; index < count; ++index) {
            objects.push_back(from.get(policy));
        }
        return objects;
    }

    static void recycle_on(ThreadContext& thread, std::vector<Pooled<Thing>> objects) {
        const ThreadContext::Scope scope(thread);
        for (Pooled<Thing>& object : objects) {
            object.recycle();
        }
    }

    /// The old objects among the next `count`, in the order that they come.
    Numbers reused(RecyclerPolicy policy, int count, Recycler<Thing>& from = things) {
        Numbers numbers;
        for (const Pooled<Thing>& object : get(policy, count, from)) {
            if (object->was_used_before()) {
                numbers.push_back(object->number);
            }
        }
        return numbers;
    }

    int made_in_cross_thread_rounds(RecyclerPolicy policy) {
        for (int round = 0; round < 10'000; ++round) {
            recycle_on(*other, get(policy, 1));
        }
        return made;
    }

    std::optional<ThreadContext> owner{std::in_place, "owner", ThreadContext::Role::executor};
    std::optional<ThreadContext> other{std::in_place, "other", ThreadContext::Role::executor};
};

// The figures in the first six tests were observed on real Netty.

TEST_F(RecyclerTest, ClassicKeepsOneInNineOnTheOwner) {
    recycle_on(*owner, get(classic, 100));
    EXPECT_EQ(reused(classic, 100), (Numbers{99, 90, 81, 72, 63, 54, 45, 36, 27, 18, 9, 0}));
}

TEST_F(RecyclerTest, ClassicKeepsOneIn81AcrossThreads) {
    recycle_on(*other, get(classic, 100));
    EXPECT_EQ(reused(classic, 100), (Numbers{81, 0}));
}

TEST_F(RecyclerTest, ClassicHardlyReusesAcrossThreads) {
    EXPECT_EQ(made_in_cross_thread_rounds(classic), 9876);
}

TEST_F(RecyclerTest, ModernNeedsOneObject) { EXPECT_EQ(made_in_cross_thread_rounds(modern), 1); }

TEST_F(RecyclerTest, UnfilteredNeedsOneObject) {
    EXPECT_EQ(made_in_cross_thread_rounds(unfiltered), 1);
}

TEST_F(RecyclerTest, UnfilteredReturnsEachLinkNewestFirst) {
    recycle_on(*other, get(unfiltered, 18));
    EXPECT_EQ(reused(unfiltered, 18),
              (Numbers{15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0, 17, 16}));
}

TEST_F(RecyclerTest, ModernBatchIsNewestFirstAndItsQueueOldestFirst) {
    recycle_on(*other, get(modern, 20));
    auto objects = get(modern, 3);
    EXPECT_EQ((Numbers{objects[0]->number, objects[1]->number, objects[2]->number}),
              (Numbers{0, 8, 16}));
    recycle_on(*owner, std::move(objects));
    EXPECT_EQ(reused(modern, 5), (Numbers{16, 8, 0}));
}

TEST_F(RecyclerTest, ModernKeepsABatchAndAFullQueueAtMost) {
    recycle_on(*owner, get(modern, 5000, all_kept));
    EXPECT_EQ(alive, 32 + 4096);
}

TEST_F(RecyclerTest, ClassicQueuesShareABudgetOf2048) {
    recycle_on(*other, get(classic, 20'000));
    EXPECT_EQ(alive, 2048);
}

TEST_F(RecyclerTest, ClassicThreadServesFourForeignStacks) {
    std::deque<ThreadContext> writers;
    for (int count = 0; count < 5; ++count) {
        const ThreadContext::Scope scope(
            writers.emplace_back("writer", ThreadContext::Role::application));
        Pooled<Thing> object = things.get(classic);
        const ThreadContext::Scope inner(*other);
        object.recycle();
    }
    EXPECT_EQ(alive, 4);
}

TEST_F(RecyclerTest, ClassicDrainsTheQueueOfAThreadThatEnded) {
    recycle_on(*other, get(classic, 400));
    other.reset();
    EXPECT_EQ(reused(classic, 10), (Numbers{81, 0, 243, 162, 324}));
}

TEST_F(RecyclerTest, NoCapacityMeansNoPooling) {
    for (const RecyclerPolicy policy : {classic, modern}) {
        recycle_on(*owner, get(policy, 3, unpooled));
        recycle_on(*other, get(policy, 3, unpooled));
        EXPECT_EQ(alive, 0);
    }
}

TEST_F(RecyclerTest, DoubleRecycleThrowsWhetherKeptOrDropped) {
    auto objects = get(classic, 2);
    const ThreadContext::Scope scope(*owner);
    Thing& kept = *objects[0];
    for (Pooled<Thing>& object : objects) {
        object.recycle();
        EXPECT_THROW(object.recycle(), std::logic_error);
    }
    EXPECT_EQ(alive, 1);
    EXPECT_THROW(ObjectPool::give_back(kept), std::logic_error);
}

TEST_F(RecyclerTest, ObjectsOutliveTheThreadThatMadeThem) {
    for (const RecyclerPolicy policy : {unfiltered, classic, modern}) {
        std::vector<Pooled<Thing>> objects;
        std::atomic<bool> filled{false};
        std::jthread maker([&] {
            for (int count = 0; count < 500; ++count) {
                objects.push_back(all_kept.get(policy));
            }
            filled = true;
            filled.notify_one();
        });
        filled.wait(false);
        objects.clear();  // It races with the end of the thread.
        maker.join();
        EXPECT_EQ(alive, 0);
    }
}

#ifdef __SANITIZE_ADDRESS__
TEST_F(RecyclerTest, PooledObjectIsPoisoned) {
    auto objects = get(modern, 1);
    const volatile int& number = objects[0]->number;
    recycle_on(*owner, std::move(objects));
    EXPECT_DEATH(made = number, "use-after-poison");
}
#endif

}  // namespace
}  // namespace highwater
