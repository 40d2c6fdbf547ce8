// What a snapshot makes of a run that was not seen whole, and of what waits outside the list.
#include <gtest/gtest.h>

#include <random>

#include "highwater/trace/schema.hpp"
#include "highwater/trace/timeline.hpp"
#include "highwater/trace/whereabouts.hpp"

namespace highwater::trace {
namespace {

using enum EventKind;

class Folding : public testing::Test {
protected:
    static constexpr NameId loop = 1;
    static constexpr NameId worker = 2;

    template <typename... Values>
    void tell(EventKind kind, Event about = {.channel = 1}, Values... values) {
        about.kind = kind;
        about.values = {static_cast<std::int64_t>(values)...};
        snapshot_.apply(about);
    }

    /// Ten flushed messages of 100 bytes, of which only the sums are given.
    void sample(bool whole = true) {
        tell(checkpoint_began, {}, whole);
        tell(loop_found, {}, loop, 40, false);
        tell(channel_found, one, loop, 96, 32);
        tell(bytes_found, one, Place::flushed, 10, 1000);
        tell(charge_found, one, Place::flushed, 1960);
        tell(pending_changed, one, 1960, 0);
        tell(checkpoint_ended, {});
    }

    void open_with_two_handlers() {
        tell(channel_opened, one, loop);
        for (const Id handler : {1U, 2U}) {
            tell(handler_added, {.subject = handler, .channel = 1}, 0, handler - 1);
        }
    }

    void pass_both_handlers(Id message) {
        for (const Id handler : {2U, 1U}) {
            tell(handler_entered, {.subject = handler, .message = message, .channel = 1},
                 Operation::write);
        }
    }

    [[nodiscard]] const ChannelState& channel() const { return snapshot_.channel(1); }
    [[nodiscard]] Held held() const { return held_by(snapshot_, 1, channel()); }
    [[nodiscard]] std::optional<Load> load_at(Place place) const {
        return whereabouts_of(snapshot_, 1, ListSurvey(channel()))
            .at(static_cast<std::size_t>(place));
    }

    static constexpr Event one{.channel = 1};
    Snapshot snapshot_;
};

TEST_F(Folding, ChannelThatWasNeverSeenToOpenIsKnownOnlyAsFarAsItIsStated) {
    tell(pending_changed, one, 683'296, 680'000);
    EXPECT_EQ(channel().known, Aspects{Aspect::counter});
    EXPECT_EQ(load_at(Place::flushed), std::nullopt);
    EXPECT_EQ(snapshot_.executor(loop).unlisted, not_known);
}

TEST_F(Folding, NewChannelHasNoMarksUntilItSaysSo) {
    tell(channel_opened, one, loop);
    EXPECT_FALSE(channel().known.has(Aspect::marks));
    EXPECT_TRUE(channel().known.has(Aspect::writability));
    EXPECT_FALSE(snapshot_.lacks_events);
}

TEST_F(Folding, CounterInACheckpointIsChargedToNobody) {
    sample();
    const PendingParts parts = ListSurvey(channel()).pending;
    EXPECT_EQ(channel().pending, 1960);
    EXPECT_EQ(parts.flushed, 1960);
    EXPECT_EQ(parts.tasks, 0);
}

TEST_F(Folding, UnlistedEntriesShrinkAsTheyAreSent) {
    sample();
    tell(socket_sent, one, 10, 1000, 100);
    tell(pending_changed, {.subject = 7, .channel = 1}, 1764, 1960);
    tell(entry_recycled, {.subject = 7, .channel = 1});
    EXPECT_EQ(load_at(Place::flushed), (Load{9, 900}));
    EXPECT_EQ(ListSurvey(channel()).pending.flushed, 1764);
    EXPECT_EQ(channel().pending_in_tasks, 0);
}

TEST_F(Folding, SecondSampleReplacesTheFirst) {
    for (const bool whole : {true, true, false, false}) {
        sample(whole);
        EXPECT_EQ(held().bytes, 1000);
        EXPECT_EQ(snapshot_.executor(loop).unlisted, 40);
        EXPECT_EQ(snapshot_.executor(worker).unlisted, whole ? 0 : not_known);
    }
}

TEST_F(Folding, WholeSampleForgetsWhatItLeavesOut) {
    tell(channel_opened, {.channel = 2}, loop);
    tell(wait_began, {.thread = worker});
    sample(false);
    EXPECT_TRUE(snapshot_.channel(2).known.has(Aspect::counter));
    sample(true);
    EXPECT_EQ(snapshot_.channel(2).known, Aspects());
    EXPECT_FALSE(snapshot_.thread(worker).wait);
}

TEST_F(Folding, WhatIsNotRecordedGoesStaleOnceTheCounterMoves) {
    snapshot_.recorded = {Aspect::counter};
    sample();
    tell(write_called);
    EXPECT_EQ(load_at(Place::flushed), (Load{10, 1000}));
    tell(pending_changed, one, 0, 1960);
    EXPECT_EQ(load_at(Place::flushed), std::nullopt);
    EXPECT_EQ(held().bytes, 0);
    EXPECT_FALSE(held().is_all);
}

TEST_F(Folding, GapMakesAllUnknownButWhoTheChannelIs) {
    for (const Id lost_in : {0U, 1U}) {
        sample();
        tell(channel_named, one, 5);
        tell(gap, {.channel = lost_in}, 3);
        EXPECT_EQ(channel().known, Aspects());
        tell(marks_set, one, 1, 2);
        EXPECT_EQ(channel().known, Aspects{Aspect::marks});
        EXPECT_EQ(channel().identity.name, 5U);
        EXPECT_EQ(held().bytes, 0);
    }
}

TEST_F(Folding, ChannelThatOpensAfterAGapKeepsNothingOfItsNamesake) {
    sample();
    tell(gap, {});
    tell(channel_opened, one, loop);
    EXPECT_EQ(channel().pending, 0);
    EXPECT_EQ(load_at(Place::flushed), Load());
}

TEST_F(Folding, LoopThatGoesToSleepHasRunItsUnlistedTasks) {
    sample();
    tell(task_started, {.subject = 9}, loop);
    EXPECT_EQ(snapshot_.executor(loop).unlisted, 39);
    tell(loop_asleep, {}, loop);
    EXPECT_EQ(snapshot_.executor(loop).unlisted, 0);
}

TEST_F(Folding, HandlerThatKeepsAWriteInSilenceMakesHoldingsUnknownUntilItLetsGo) {
    open_with_two_handlers();
    pass_both_handlers(1);
    pass_both_handlers(2);
    EXPECT_EQ(load_at(Place::handlers), std::nullopt);
    tell(entry_created, {.subject = 1, .message = 1, .channel = 1});
    EXPECT_EQ(load_at(Place::handlers), Load());
}

TEST_F(Folding, HandlerThatSaysWhatItHoldsIsBelieved) {
    open_with_two_handlers();
    for (const Id message : {1U, 2U}) {
        pass_both_handlers(message);
        tell(handler_holds, {.subject = 1, .channel = 1}, message, 500 * message);
    }
    EXPECT_EQ(load_at(Place::handlers), (Load{2, 1000}));
}

TEST_F(Folding, QueuedWriteThatWasNotWeighedIsNotTakenForEmpty) {
    const Event task{.subject = 1, .message = 1, .channel = 1};
    tell(channel_opened, one, loop);
    tell(task_sized, task, 40);
    tell(task_queued, task, loop);
    EXPECT_EQ(load_at(Place::tasks), (Load{1, 0, 1}));
    EXPECT_FALSE(held().is_all);
}

TEST_F(Folding, OnlyAWriteInTheMiddleOfAReadMakesAFeeder) {
    tell(socket_received, {.channel = 2, .thread = loop});
    tell(loop_asleep, {}, loop);
    tell(write_called, {.channel = 1, .thread = loop});
    EXPECT_EQ(channel().fed_by, 0U);
    tell(socket_received, {.channel = 2, .thread = loop});
    tell(write_called, {.channel = 1, .thread = loop});
    EXPECT_EQ(channel().fed_by, 2U);
}

/// Every kind, in no sensible order.
Trace jumble(std::mt19937& random, Id channels) {
    const auto below = [&random](std::size_t bound) { return static_cast<Id>(random() % bound); };
    Trace trace;
    while (trace.events.size() < 20'000) {
        const KindSchema& schema = all_kinds()[below(all_kinds().size())];
        Event event{.subject = below(9),
                    .message = below(9),
                    .channel = below(channels + 1),
                    .thread = below(3),
                    .kind = schema.kind};
        for (std::size_t index = 0; index < schema.fields.size(); ++index) {
            const std::size_t words = words_of(schema.fields.at(index).type).size();
            event.values.at(index) = below(words != 0 ? words : 9);
        }
        trace.events.push_back(event);
    }
    return trace;
}

TEST(Timeline, MovesEitherWayToWhatFoldingGivesHoweverManyChannelsThereAre) {
    for (const Id channels : {1U, 20U, 3000U}) {
        std::mt19937 random(channels);
        Snapshot folded;
        for (const Event& event : jumble(random, 3).events) {
            folded.apply(event);
        }
        const Timeline timeline(jumble(random, channels), folded);
        folded.events_applied = 0;
        Snapshot moved = timeline.snapshot_after(timeline.size());
        for (std::size_t count = 0; count < timeline.size(); count += random() % 900) {
            while (folded.events_applied < count) {
                folded.apply(timeline.trace().events[folded.events_applied]);
            }
            const std::size_t detour = random() % 2 == 0 ? random() : count + random() % 5;
            timeline.move(moved, detour % timeline.size());
            timeline.move(moved, count);
            ASSERT_TRUE(moved == folded) << channels << " channels, event " << count;
        }
    }
}

TEST(Timeline, StepBackLeavesTheOtherChannelsAlone) {
    Trace trace;
    for (Id id = 1; id <= 5000; ++id) {
        trace.events.push_back({.channel = id, .kind = channel_opened});
    }
    const Timeline timeline(std::move(trace));
    Snapshot snapshot = timeline.snapshot_after(5000);
    snapshot.channels.at(4990).pending = 7;  // A copy would wipe this out.
    timeline.move(snapshot, 4999);
    EXPECT_EQ(snapshot.channels.size(), 4999U);
    EXPECT_EQ(snapshot.channels.at(4990).pending, 7);
}

}  // namespace
}  // namespace highwater::trace
