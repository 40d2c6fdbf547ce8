// Another recorder may order its events as it likes, and folding them must stay linear.
#include <gtest/gtest.h>

#include <algorithm>
#include <deque>
#include <numeric>
#include <random>
#include <vector>

#include "highwater/trace/snapshot.hpp"

namespace highwater::trace {
namespace {

static_assert(std::ranges::random_access_range<ChunkedDeque<int>>);

/// Counts how often an item is moved to another place.
struct Counted {
    explicit Counted(std::int64_t& count) : moves(&count) {}
    Counted(const Counted& other) : moves(other.moves) { ++*moves; }
    Counted& operator=(const Counted& other) {
        if (this != &other) {
            ++*moves;
        }
        return *this;
    }

    std::int64_t* moves;
};

std::vector<Id> shuffled_ids(std::size_t count, unsigned seed) {
    std::vector<Id> ids(count);
    std::iota(ids.begin(), ids.end(), 1);
    std::shuffle(ids.begin(), ids.end(), std::mt19937(seed));
    return ids;
}

void fold_in(Snapshot& snapshot, EventKind kind, Id subject,
             std::array<std::int64_t, 3> values = {}) {
    snapshot.apply(
        {.values = values, .subject = subject, .message = subject, .channel = 1, .kind = kind});
}

/// Entries 1 to `count` of five bytes each, linked and flushed.
Snapshot flushed_list(Id count) {
    Snapshot snapshot;
    for (Id id = 1; id <= count; ++id) {
        fold_in(snapshot, EventKind::entry_created, id, {0, 5});
        fold_in(snapshot, EventKind::entry_next_set, id - 1, {id});
    }
    fold_in(snapshot, EventKind::flushed_entry_set, 0, {1});
    return snapshot;
}

TEST(ChunkedDeque, HoldsWhatADequeWould) {
    std::mt19937 random(1);
    ChunkedDeque<int> chunked;
    std::deque<int> plain;
    const auto any_below = [&](std::size_t bound) {
        return static_cast<std::ptrdiff_t>(random() % bound);
    };
    for (int round = 0; round < 15'000; ++round) {
        const bool as_a_queue = any_below(100) < (round / 1500 % 2 == 0 ? 99 : 20);
        if (plain.empty() || any_below(10) < (round < 6000 ? 9 : 2)) {
            const auto index = as_a_queue ? std::ssize(plain) : any_below(plain.size() + 1);
            chunked.insert(chunked.begin() + index, round);
            plain.insert(plain.begin() + index, round);
        } else {
            const auto index = as_a_queue ? 0 : any_below(plain.size());
            chunked.erase(chunked.begin() + index);
            plain.erase(plain.begin() + index);
        }
        ASSERT_EQ(chunked.size(), plain.size());
        ASSERT_EQ(chunked.empty(), plain.empty());
        ASSERT_TRUE(plain.empty() ||
                    (chunked.front() == plain.front() && chunked.back() == plain.back()));
        ASSERT_TRUE(round % 500 != 0 || std::ranges::equal(chunked, plain)) << round;
    }
}

TEST(ChunkedDeque, MovesNoMoreThanAChunkForAChangeInTheMiddle) {
    std::int64_t moves = 0;
    ChunkedDeque<Counted> items;
    for (int count = 0; count < 20'000; ++count) {
        items.push_back(Counted(moves));
    }
    moves = 0;
    items.insert(items.begin() + 10'000, Counted(moves));
    items.erase(items.begin() + 9000);
    EXPECT_LE(moves, ChunkedDeque<Counted>::largest_chunk);
}

TEST(AnyOrder, SendsPassEachEntryOnceThoughTheFlushedPointerNeverMoves) {
    constexpr Id count = 3000;
    Snapshot snapshot = flushed_list(count);
    const ChannelState& channel = snapshot.channels.at(1);
    const std::int64_t hops = channel.sending.spare_hops;
    for (Id id = 1; id <= count; ++id) {
        fold_in(snapshot, EventKind::socket_sent, 0, {1, 5, 5});
        ASSERT_EQ(channel.socket.segments.back(), (Segment{id, 5}));
    }
    EXPECT_EQ(hops - channel.sending.spare_hops, count - 1);
}

TEST(AnyOrder, ListThatIsWalkedAgainAndAgainIsGivenUpOn) {
    constexpr Id count = 3000;
    Snapshot snapshot = flushed_list(count);
    const ChannelState& channel = snapshot.channels.at(1);
    EXPECT_LE(channel.sending.spare_hops, 4 * count);
    for (Id id = 1; id <= count; ++id) {
        fold_in(snapshot, EventKind::flushed_entry_set, 0, {0});
        fold_in(snapshot, EventKind::flushed_entry_set, 0, {1});
        fold_in(snapshot, EventKind::socket_sent, 0, {1, 5, 5});
    }
    EXPECT_EQ(channel.sending.spare_hops, 0);
    EXPECT_EQ(channel.socket.segments.back().message, 0U);
    EXPECT_EQ(channel.socket.sent, 5 * count);
}

TEST(AnyOrder, EntriesAreFoundHoweverTheyComeAndGo) {
    Snapshot snapshot;
    for (const Id id : shuffled_ids(3000, 1)) {
        fold_in(snapshot, EventKind::entry_created, id, {0, id});
    }
    const ChannelState& channel = snapshot.channels.at(1);
    EXPECT_TRUE(std::ranges::is_sorted(channel.entries, {}, &EntryState::id));
    for (const Id id : shuffled_ids(3000, 2)) {
        ASSERT_EQ(channel.find_entry(id)->total, id);
        fold_in(snapshot, EventKind::entry_recycled, id);
        ASSERT_EQ(channel.find_entry(id), nullptr);
    }
    EXPECT_TRUE(channel.entries.empty());
}

TEST(AnyOrder, TasksLeaveTheQueueFromAnywhereAndTheRestKeepTheirOrder) {
    Snapshot snapshot;
    std::vector<Id> waiting = shuffled_ids(1500, 1);
    for (const Id id : waiting) {
        fold_in(snapshot, EventKind::task_queued, id, {0, 0, 1});
    }
    const ExecutorState& executor = snapshot.executors.at(0);
    fold_in(snapshot, EventKind::task_started, 9999);
    EXPECT_FALSE(executor.running->lazy);
    for (const Id id : shuffled_ids(700, 2)) {
        fold_in(snapshot, EventKind::task_started, id);
        ASSERT_TRUE(executor.running->id == id && executor.running->lazy);
    }
    std::erase_if(waiting, [](Id id) { return id <= 700; });
    EXPECT_TRUE(std::ranges::equal(executor.queue, waiting, {}, &TaskState::id));
}

}  // namespace
}  // namespace highwater::trace
