#include <gtest/gtest.h>

#include "support/rig.hpp"

namespace highwater::test {
namespace {

TEST(ChargeOnSubmit, SwitchedOffAQueuedWriteCountsForNothingUntilItIsAnEntry) {
    Rig rig({.channel = {.charge_on_submit = false}});
    rig.write("app", std::string(100'000, 'x'));
    EXPECT_EQ(rig.channel.pending_bytes(), 0);
    EXPECT_TRUE(rig.channel.is_writable());
    rig.sim.run();
    EXPECT_EQ(rig.channel.pending_bytes(), 100'096);
    EXPECT_EQ(rig.log, Log{"unwritable"});
}

}  // namespace
}  // namespace highwater::test
