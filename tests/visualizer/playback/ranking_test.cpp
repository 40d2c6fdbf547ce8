#include "visualizer/playback/ranking.hpp"

#include <gmock/gmock.h>

namespace highwater::test {
namespace {

using playback::Folding;
using testing::ElementsAre;

/// Channel N holds 1,000 - N bytes. Channel 7 has two findings, channel 9 one, and channel 11 a
/// remark.
diagnosis::Report report_on(trace::Id channels) {
    diagnosis::Report report;
    for (trace::Id id = 1; id <= channels; ++id) {
        report.channels.push_back({.id = id,
                                   .name = "c" + std::to_string(id),
                                   .remote = "192.0.2." + std::to_string(id) + ":80",
                                   .held = 1000 - std::int64_t{id},
                                   .handlers = {id % 6 == 0 ? "SslHandler" : "Codec"}});
    }
    report.findings = {{.rule = "peer-stalled", .channel = 7},
                       {.rule = "hidden-queue", .channel = 7},
                       {.rule = "peer-stalled", .channel = 9},
                       {.rule = "total-budget", .severity = diagnosis::Severity::note}};
    report.channels.at(6).findings = {0, 1};
    report.channels.at(8).findings = {2};
    report.channels.at(10).remark = "one large message";
    return report;
}

std::vector<std::string> rows_of(const playback::Ranking& ranking) {
    std::vector<std::string> rows;
    for (const auto& [channel, finding] : ranking.rows) {
        std::string& row = rows.emplace_back(channel != nullptr ? channel->name : "service");
        if (finding != nullptr) {
            row.append(" ").append(finding->rule);
        }
    }
    return rows;
}

TEST(Ranking, FoldsOnlySmallHoldersOfWhichThereIsNothingToSay) {
    diagnosis::Report report = report_on(12);
    const playback::Ranking ranking = playback::rank(report, " ", Folding::healthy);
    EXPECT_THAT(rows_of(ranking),
                ElementsAre("service total-budget", "c1", "c2", "c3", "c4", "c5", "c7 peer-stalled",
                            "c7 hidden-queue", "c9 peer-stalled", "c11"));
    EXPECT_EQ(ranking.folded, 4);
    EXPECT_EQ(ranking.folded_bytes.bytes, 994 + 992 + 990 + 988);
    EXPECT_TRUE(ranking.folded_bytes.is_all);
    EXPECT_EQ(playback::rank(report, "", Folding::none).rows.size(), 14U);

    report.channels.back().held_is_all = false;
    EXPECT_FALSE(playback::rank(report, "", Folding::healthy).folded_bytes.is_all);
}

TEST(Ranking, FiltersByAddressHandlerAndRuleAmongTheFoldedToo) {
    const diagnosis::Report report = report_on(12);
    const auto found = [&](std::string_view filter) {
        return rows_of(playback::rank(report, filter, Folding::healthy));
    };
    EXPECT_THAT(found("2.10:"), ElementsAre("c10"));
    EXPECT_THAT(found("SSLhandler"), ElementsAre("c6", "c12"));
    EXPECT_THAT(found("stalled"), ElementsAre("c7 peer-stalled", "c9 peer-stalled"));
    EXPECT_THAT(found(" stalled  c9"), ElementsAre("c9 peer-stalled"));
    EXPECT_THAT(found("budget"), ElementsAre("service total-budget"));
    EXPECT_THAT(found("nobody"), testing::IsEmpty());
}

TEST(Ranking, OffersEachRuleOnceAndPrefersTheChannelOnTheStage) {
    const diagnosis::Report report = report_on(12);
    const auto& all = report.findings;
    EXPECT_THAT(playback::findings_by_rule(report, 1), ElementsAre(all.data(), &all[1], &all[3]));
    EXPECT_THAT(playback::findings_by_rule(report, 9), ElementsAre(&all[2], &all[1], &all[3]));
}

}  // namespace
}  // namespace highwater::test
