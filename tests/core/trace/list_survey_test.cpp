#include "highwater/trace/list_survey.hpp"

#include <gtest/gtest.h>

namespace highwater::trace {
namespace {

/// Three entries, each leading to the next, and the last to `end`.
ChannelState three_entries_leading_to(Id end) {
    ChannelState channel;
    channel.entries.push_back({.id = 1, .next = 2});
    channel.entries.push_back({.id = 2, .next = 3});
    channel.entries.push_back({.id = 3, .next = end});
    return channel;
}

TEST(FollowLinks, StopsAtTheMostThatIsWanted) {
    const ChannelState channel = three_entries_leading_to(0);
    EXPECT_EQ(follow_links(channel, 1).links.size(), 3U);
    EXPECT_EQ(follow_links(channel, 1, 0).links.size(), 0U);
    const Chain two = follow_links(channel, 1, 2);
    EXPECT_EQ(two.links.size(), 2U);
    EXPECT_EQ(two.end, 3U);
    EXPECT_FALSE(two.is_cycle);
}

TEST(FollowLinks, GoesRoundACycleOnce) {
    const ChannelState channel = three_entries_leading_to(2);
    const Chain chain = follow_links(channel, 1);
    EXPECT_EQ(chain.links.size(), 3U);
    EXPECT_EQ(chain.end, 2U);
    EXPECT_TRUE(chain.is_cycle);
}

TEST(ListSurvey, EntriesBehindACheckpointsSumsAreStillInTheList) {
    ChannelState channel;
    channel.unlisted.at(static_cast<std::size_t>(Place::flushed)) = Load::of(1000, 9000);
    channel.flushed_entry = 1;
    channel.flushed_count = 1001;
    channel.unflushed_entry = 8;
    channel.entries.push_back({.id = 7, .next = 8, .counted = 100});
    channel.entries.push_back({.id = 8, .counted = 100});
    EXPECT_EQ(ListSurvey(channel).standings, (std::vector{Standing::flushed, Standing::unflushed}));
}

}  // namespace
}  // namespace highwater::trace
