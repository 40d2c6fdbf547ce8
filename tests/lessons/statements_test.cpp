// Holds the docs to the code, and to facts about Netty that no run of the port can show.
#include <gmock/gmock.h>

#include <algorithm>
#include <regex>

#include "highwater/races/catalogue.hpp"
#include "lessons/support/course_under_test.hpp"
#include "visualizer/base/storage.hpp"
#include "visualizer/base/strings.hpp"

namespace highwater::course {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

/// As one line, so that it does not matter where the file wraps.
std::string document(const std::filesystem::path& path) {
    std::string text = read_file(built_installation().root / path);
    std::ranges::replace(text, '\n', ' ');
    const auto extra =
        std::ranges::unique(text, [](char a, char b) { return a == ' ' && b == ' '; });
    text.erase(extra.begin(), extra.end());
    return text;
}

std::string chapter_of(std::string_view number) {
    return document(find_lesson(all_lessons(), number)->folder / "README.md");
}

std::vector<std::string> all_matches(std::string_view text, const std::regex& pattern) {
    return {std::cregex_token_iterator(text.data(), text.data() + text.size(), pattern, 1), {}};
}

TEST(Statements, TheTableOfReleasesHasEveryFieldOfReleaseAndNoOther) {
    const std::string header =
        read_file(built_installation().root / "core/highwater/channel/release.hpp");
    const auto fields = all_matches(before(after(header, "struct Release {").value(), "\n};"),
                                    std::regex(R"(\n    [\w:]+ (\w+) =)"));
    ASSERT_GT(fields.size(), 10U);
    const std::string page = document("docs/fidelity.md");
    auto listed = all_matches(before(after(page, "| Field |").value(), "Elsewhere"),
                              std::regex(R"(`(\w+)`)"));
    std::ranges::sort(listed);
    listed.erase(std::ranges::unique(listed).begin(), listed.end());
    EXPECT_THAT(listed, testing::UnorderedElementsAreArray(fields));
}

TEST(Statements, EachKeptRaceNamesWhatReallyShowsIt) {
    const std::string page = document("docs/fidelity.md");
    const std::string_view table = before(after(page, "| Race | Shown by |").value(), "Other diff");
    const auto programs = all_matches(table, std::regex(R"(explore ([\w-]+)`)"));
    const auto tests = all_matches(table, std::regex(R"(`ThePort\.(\w+)`)"));
    EXPECT_EQ(programs.size() + tests.size(), all_matches(table, std::regex(R"((\| \| ))")).size());
    for (const std::string& program : programs) {
        EXPECT_NE(races::find(program), nullptr) << program;
    }
    for (const std::string& test : tests) {
        EXPECT_THAT(document("tests/core/races/races_test.cpp"),
                    HasSubstr("TEST(ThePort, " + test + ")"));
    }
}

TEST(Statements, HandlersThatChargeToPendingAreNotDenied) {
    EXPECT_THAT(chapter_of("11"),
                AllOf(Not(HasSubstr("two places")), HasSubstr("`PendingWriteQueue`"),
                      HasSubstr("`AbstractCoalescingBufferQueue`")));
    EXPECT_THAT(
        document("lessons/in-your-service.md"),
        AllOf(Not(HasSubstr("| Pending above 0, nothing flushed")), HasSubstr("TLS handshake")));
}

TEST(Statements, WhatDependsOnTheReleaseSaysSo) {
    EXPECT_THAT(
        document("lessons/in-your-service.md"),
        AllOf(Not(HasSubstr("PooledByteBufAllocator.DEFAULT")), HasSubstr("channel.alloc()")));
    EXPECT_THAT(chapter_of("5"), AllOf(Not(HasSubstr("was fixed")), HasSubstr("leak remains")));
    EXPECT_THAT(chapter_of("6"),
                HasSubstr("4.0.29 spells it `io.netty.recycler.maxCapacity.default`"));
    EXPECT_THAT(document("docs/fidelity.md"), HasSubstr("In 4.2.7 `ioRatio` does nothing"));
}

TEST(Statements, SpeedIsGivenWithTheBuildThatHasIt) {
    for (const char* page : {"README.md", "docs/performance.md"}) {
        EXPECT_THAT(document(page),
                    AllOf(HasSubstr("default build"), HasSubstr("link-time optimisation")));
    }
}

TEST(Statements, WhatIsBorrowedIsCredited) {
    EXPECT_THAT(document("README.md"), AllOf(Not(HasSubstr("shares no code")),
                                             HasSubstr("re-implements Netty's algorithms")));
    EXPECT_THAT(chapter_of("4"), HasSubstr("layout is borrowed"));
    EXPECT_THAT(chapter_of("16"), HasSubstr("github.com/apache/shardingsphere/issues/6324"));
}

TEST(Statements, TheReadmeLeadsToTheClosingPage) {
    EXPECT_THAT(document("README.md"), HasSubstr("](lessons/in-your-service.md)"));
}

}  // namespace
}  // namespace highwater::course
