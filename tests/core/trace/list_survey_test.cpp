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

}  // namespace
}  // namespace highwater::trace
