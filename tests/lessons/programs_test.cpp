// The traces of the lessons' programs hold what their pages are about.
#include "lessons/programs/programs.hpp"

#include <gmock/gmock.h>

#include <set>

#include "highwater/trace/whereabouts.hpp"

namespace highwater::lessons {
namespace {

/// The state after the last event of the program's first step.
trace::Snapshot after_first_step(const trace::Trace& run) {
    trace::Snapshot snapshot;
    for (const trace::Event& event : run.events) {
        if (event.kind == trace::EventKind::step && snapshot.step == 1) {
            break;
        }
        snapshot.apply(event);
    }
    return snapshot;
}

TEST(Programs, InvoicesWeighWhatTheCounterCannotSee) {
    const trace::Snapshot state = after_first_step(record_program("blind_sender").value());
    EXPECT_EQ(state.channel(1).pending, 2080);
    EXPECT_EQ(held_by(state, 1, state.channel(1)).bytes, 520'000);
}

TEST(Programs, PausedOriginFillsItsReceiveBufferAndKeepsTheRest) {
    const trace::Trace run = record_program("pausing_proxy").value();
    const trace::Snapshot state = after_first_step(run);
    const trace::ChannelState& client = state.channel(1);
    const trace::ChannelState& origin = state.channel(client.fed_by);
    EXPECT_EQ(run.tables.name(client.identity.name), "to the client");
    EXPECT_EQ(run.tables.name(origin.identity.name), "from the origin");
    EXPECT_FALSE(origin.input.auto_read);
    EXPECT_EQ(origin.input.held, origin.input.capacity);
    EXPECT_EQ(origin.input.received + origin.input.held + origin.input.waiting, 200 * 1024);
}

TEST(Programs, LocksWaitsAndSignalsCarryALineOfTheLesson) {
    using enum trace::EventKind;
    const std::set of_threads{lock_wanted, lock_taken,  lock_released, wait_began,
                              wait_ended,  signal_sent, thread_acted};
    std::set<std::string_view> with_threads;
    for (const std::string_view name : program_names()) {
        const trace::Trace run = record_program(name).value();
        for (const trace::Event& event : run.events) {
            if (of_threads.contains(event.kind)) {
                with_threads.insert(name);
                EXPECT_THAT(run.tables.sites[event.site].file, testing::StartsWith("lessons/"))
                    << name;
                EXPECT_TRUE(run.header.recorded.has(trace::Aspect::waits)) << name;
            }
        }
    }
    EXPECT_THAT(with_threads, testing::IsSupersetOf({"locked_client", "waiting_proxy", "first_gate",
                                                     "missed_signal"}));
}

}  // namespace
}  // namespace highwater::lessons
