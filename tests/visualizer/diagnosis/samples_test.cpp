// Several looks at a real service: what lasts from one to the next, and what only seems to.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <functional>
#include <sstream>

#include "highwater/trace/trace_reader.hpp"
#include "visualizer/diagnosis/findings.hpp"

namespace highwater::test {
namespace {

/// One channel and its loop, in one sample.
struct Sample {
    int tasks = 0;
    int unflushed = 0;
    int flushed = 0;
    int drift = 0;
    int sent = 0;
    int in_kernel = 50'000;
    int turns = 0;
    bool is_asleep = true;
    bool waits = false;
    int swallowed = 0;
    int lone_flushes = 0;
    int reply_rounds = 0;
    bool is_told = true;
};

std::string lines_of(const Sample& sample, int number) {
    std::string lines;
    const auto add = [&](std::string_view kind, const std::string& keys) {
        lines += fmt::format(R"({{"kind":"{}","thread":"loop","time":{}{}}})"
                             "\n",
                             kind, number * std::int64_t{500'000'000}, keys);
    };
    add("checkpoint_began", R"(,"whole":true)");
    add("loop_found", fmt::format(R"(,"executor":"loop","tasks":{},"asleep":{})", sample.tasks,
                                  sample.is_asleep));
    add("turns_found", fmt::format(R"(,"executor":"loop","turns":{})", sample.turns));
    if (!sample.is_asleep) {
        add("thread_found", R"(,"frame":1)");
    }
    if (sample.waits) {
        add("wait_began", R"(,"cause":"sleep")");
    }
    const auto of_channel = [&](std::string_view kind, const std::string& keys) {
        if (sample.is_told) {
            add(kind, R"(,"channel":1,)" + keys);
        }
    };
    of_channel("channel_found", R"("executor":"loop")");
    of_channel("handler_added", R"("subject":1,"name":"head")");
    int pending = sample.drift;
    for (const auto& [place, messages] : {std::pair("tasks", sample.tasks),
                                          {"handlers", 0},
                                          {"unflushed", sample.unflushed},
                                          {"flushed", sample.flushed}}) {
        const std::string where = fmt::format(R"("place":"{}","bytes":{})", place, 100 * messages);
        of_channel("bytes_found", fmt::format(R"({},"messages":{})", where, messages));
        of_channel("charge_found", where);
        pending += 100 * messages;
    }
    of_channel("bytes_found", fmt::format(R"("place":"kernel","bytes":{})", sample.in_kernel));
    of_channel("marks_set", R"("low":200000,"high":400000)");
    of_channel("pending_changed", fmt::format(R"("new":{0},"old":{0})", pending));
    of_channel("unwritable_changed", fmt::format(R"("new":{:d})", pending > 400'000));
    of_channel("auto_read_set", R"("on":true)");
    of_channel("output_found", fmt::format(R"("sent":{})", sample.sent));
    of_channel("flushes_found",
               fmt::format(R"("swallowed":{},"lone":{},"lone_bytes":{})", sample.swallowed,
                           sample.lone_flushes, 10 * sample.lone_flushes));
    of_channel("replies_found", fmt::format(R"("subject":1,"rounds":{},"writes":9,"bytes":500000)",
                                            sample.reply_rounds));
    add("checkpoint_ended", "");
    return lines;
}

/// Thirteen samples, which span six seconds.
diagnosis::Report diagnosis_of_samples(const std::function<Sample(int)>& sample_at,
                                       int count = 13) {
    std::string text = R"json({"format":"hwtrace","version":2,"time":"real","recorded":[]}
{"kind":"frame","id":1,"function":"com.acme.Orders.query(Orders.java:7)","caller":0}
)json";
    for (int number = 0; number < count; ++number) {
        text += lines_of(sample_at(number), number);
    }
    std::istringstream file(text);
    return diagnosis::diagnose(trace::read_trace(file, "test.hwtrace").trace);
}

Rules rules_of_samples(const std::function<Sample(int)>& sample_at, int count = 13) {
    return rules_of(diagnosis_of_samples(sample_at, count));
}

TEST(Samples, APeerHasStalledOnlyIfNothingMovedForFiveSeconds) {
    EXPECT_EQ(rules_of_samples([](int) { return Sample{.flushed = 9}; }), Rules{"peer-stalled"});
    EXPECT_EQ(rules_of_samples([](int) { return Sample{.flushed = 9}; }, 10), Rules{});
    EXPECT_EQ(rules_of_samples([](int at) { return Sample{.flushed = 9, .sent = at / 6}; }),
              Rules{});
    EXPECT_EQ(
        rules_of_samples([](int at) { return Sample{.flushed = 9, .in_kernel = 9000 - at / 6}; }),
        Rules{});
    EXPECT_EQ(rules_of_samples([](int at) { return Sample{.flushed = 9, .is_told = at != 6}; }),
              Rules{});
}

TEST(Samples, ABlockedLoopDoesNotMakeItsPeersStalled) {
    const diagnosis::Report report =
        diagnosis_of_samples([](int) { return Sample{.flushed = 9, .is_asleep = false}; });
    ASSERT_EQ(rules_of(report), Rules{"blocked-loop"});
    EXPECT_EQ(report.findings[0].channel, 0);
    EXPECT_EQ(report.findings[0].evidence.back().value, "Orders.query(Orders.java:7)");
}

TEST(Samples, ALoopIsJudgedThoughOnlyTheLastSampleTellsOfItsChannels) {
    const auto stuck = [](bool is_told) { return Sample{.is_asleep = false, .is_told = is_told}; };
    EXPECT_EQ(rules_of_samples([&](int at) { return stuck(at == 12); }), Rules{"blocked-loop"});
    EXPECT_EQ(rules_of_samples([&](int) { return stuck(false); }),
              Rules{});  // A handler's executor.
}

TEST(Samples, BurstsThatAlwaysDrainAreOnlyANote) {
    const auto holding = [](int at, bool is_full) {
        return Sample{.flushed = is_full ? 20'000 : 0, .sent = at};
    };
    EXPECT_EQ(rules_of_samples([&](int at) { return holding(at, at % 2 == 0); }),
              Rules{"note: ignores-backpressure"});
    EXPECT_EQ(rules_of_samples([&](int at) { return holding(at, at < 3); }),
              Rules{"ignores-backpressure"});
    EXPECT_EQ(rules_of_samples([&](int at) { return holding(at, at == 12); }),
              Rules{"ignores-backpressure"});
}

TEST(Samples, ABusyLoopIsBlockedOnlyIfItIsAlwaysFoundWaiting) {
    const auto busy = [](int at, bool waits) {
        return Sample{.tasks = 3, .sent = at, .turns = at, .is_asleep = false, .waits = waits};
    };
    EXPECT_EQ(rules_of_samples([&](int at) { return busy(at, false); }), Rules{});
    EXPECT_EQ(rules_of_samples([&](int at) { return busy(at, at % 2 == 0); }), Rules{});
    EXPECT_EQ(rules_of_samples([&](int at) { return busy(at, true); }), Rules{"blocked-loop"});
}

TEST(Samples, UnflushedEntriesAreOldOnlyIfNoneHasGone) {
    EXPECT_EQ(rules_of_samples([](int at) { return Sample{.unflushed = 1 + at}; }),
              Rules{"never-flushed"});
    EXPECT_EQ(rules_of_samples([](int at) { return Sample{.unflushed = 1, .swallowed = at / 4}; }),
              Rules{"flush-lost"});
    EXPECT_EQ(rules_of_samples([](int at) { return Sample{.unflushed = 4001, .sent = at}; }),
              Rules{});
}

TEST(Samples, TasksAreOldOnlyIfTheyAreAlwaysThere) {
    EXPECT_EQ(rules_of_samples([](int) { return Sample{.tasks = 1}; }), Rules{"sleeping-loop"});
    EXPECT_EQ(rules_of_samples([](int at) { return Sample{.tasks = 1, .turns = at}; }), Rules{});
    const auto crowded = [](int at, int tasks) {
        return Sample{.tasks = tasks, .sent = at, .turns = at, .is_asleep = false};
    };
    EXPECT_EQ(rules_of_samples([&](int at) { return crowded(at, 3000); }), Rules{"loop-backlog"});
    EXPECT_EQ(rules_of_samples([&](int at) { return crowded(at, at % 2 * 3000); }), Rules{});
}

TEST(Samples, FiguresThatDoNotAddUpAreDriftOnlyIfTheyStay) {
    EXPECT_EQ(rules_of_samples([](int) { return Sample{.drift = 500}; }), Rules{"counter-drift"});
    EXPECT_EQ(rules_of_samples([](int at) { return Sample{.drift = 500, .sent = at}; }), Rules{});
}

TEST(Samples, CountsTellOfStormsAndOfReplies) {
    EXPECT_EQ(rules_of_samples([](int at) { return Sample{.lone_flushes = 750 * at}; }),
              Rules{"flush-storm"});
    EXPECT_EQ(rules_of_samples([](int at) { return Sample{.lone_flushes = 749 * at}; }), Rules{});
    EXPECT_EQ(rules_of_samples([](int) { return Sample{.reply_rounds = 3}; }),
              Rules{"reads-while-blocked"});
    EXPECT_EQ(rules_of_samples([](int) { return Sample{.reply_rounds = 2}; }), Rules{});
}

TEST(Samples, RulesThatNeedEveryEventSaySo) {
    const diagnosis::Report report = diagnosis_of_samples([](int) { return Sample{}; });
    EXPECT_THAT(report.cannot_tell,
                testing::Contains(testing::FieldsAre("reordered", "a recording of every event")));
    EXPECT_THAT(report.cannot_tell,
                testing::Not(testing::Contains(testing::FieldsAre("peer-stalled", testing::_))));
}

}  // namespace
}  // namespace highwater::test
