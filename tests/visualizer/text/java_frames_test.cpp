#include "visualizer/text/java_frames.hpp"

#include <gtest/gtest.h>

namespace highwater::text {
namespace {

TEST(JavaFrames, LoseOnlyTheirPackage) {
    EXPECT_EQ(without_package("com.acme.Feed$1.run(Feed.java:42)"), "Feed$1.run(Feed.java:42)");
    EXPECT_EQ(without_package("Feed.run(Feed.java:42)"), "Feed.run(Feed.java:42)");
    EXPECT_EQ(without_package("sun.misc.Unsafe.park()"), "Unsafe.park()");
    EXPECT_EQ(without_package("Channel::write"), "Channel::write");
}

}  // namespace
}  // namespace highwater::text
