#include "visualizer/diagnosis/miniature.hpp"

#include <gmock/gmock.h>

#include "visualizer/diagnosis/findings.hpp"
#include "visualizer/text/rule_words.hpp"

namespace highwater::test {
namespace {

diagnosis::Report report_on_a_channel(std::int64_t low, std::int64_t high, std::int64_t message) {
    diagnosis::Report report;
    report.channels.push_back({.id = 7,
                               .name = "10.0.0.7:50412",
                               .low_mark = low,
                               .high_mark = high,
                               .message_bytes = message});
    return report;
}

class Miniatures : public testing::TestWithParam<std::array<std::int64_t, 3>> {};

TEST_P(Miniatures, HaveTheFaultOfTheirFinding) {
    const auto [low, high, message] = GetParam();
    const diagnosis::Report report = report_on_a_channel(low, high, message);
    for (const std::string_view rule : diagnosis::rule_names()) {
        const std::string steps =
            miniature_of(report, {.rule = rule, .channel = 7}, "4.1.100").steps;
        // Marks that are the defaults cannot be misplaced.
        if (rule != "marks-misplaced" || high != 65'536) {
            EXPECT_THAT(rules_of(diagnosis_of(steps)),
                        testing::Contains(testing::EndsWith(std::string(rule))))
                << steps;
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Sizes, Miniatures,
                         testing::Values(std::array<std::int64_t, 3>{32'768, 65'536, 8000},
                                         std::array<std::int64_t, 3>{0, 0, 0},
                                         std::array<std::int64_t, 3>{1024, 2048, 100'000},
                                         std::array<std::int64_t, 3>{32'768, 65'536, 3},
                                         std::array<std::int64_t, 3>{1 << 29, 1 << 30, 1 << 26}));

TEST(Miniature, KeepsTheChannelsSizesOrSaysThatItHasNot) {
    const diagnosis::Finding finding{
        .rule = "ignores-backpressure", .channel = 7, .title = "Title"};
    const auto [description, steps] =
        miniature_of(report_on_a_channel(1000, 3000, 700), finding, "\nwait 1");
    EXPECT_EQ(steps, "sndbuf 4096\nwatermarks 1000 3000\n\nloop write-flush 700 x29\n");
    EXPECT_THAT(description, testing::EndsWith("size are those of 10.0.0.7:50412."));
    EXPECT_THAT(miniature_of(report_on_a_channel(1000, 1 << 30, 700), finding, "").description,
                testing::HasSubstr("changed to suit"));
}

TEST(Miniature, OfHiddenFilesHasFiles) {
    const std::string_view title = words::rule::hidden_files.title;
    const diagnosis::Finding finding{.rule = "hidden-queue", .channel = 7, .title = title};
    const std::string steps =
        miniature_of(report_on_a_channel(1000, 3000, 9000), finding, "").steps;
    EXPECT_EQ(diagnosis_of(steps).findings.at(0).title, title);
}

}  // namespace
}  // namespace highwater::test
