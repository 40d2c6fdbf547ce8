#include "visualizer/course/faults.hpp"

#include <gmock/gmock.h>

#include <set>

#include "lessons/support/course_under_test.hpp"
#include "visualizer/base/storage.hpp"
#include "visualizer/desktop/system/disk.hpp"

namespace highwater::course {
namespace {

class SeededFaults : public testing::Test {
protected:
    [[nodiscard]] std::vector<std::string> names_dealt_by(std::uint32_t seed) const {
        std::vector<std::string> names;
        for (const Fault& fault : faults_of(lesson.exercise, seed)) {
            names.push_back(fault.name);
        }
        return names;
    }

    const Lesson& lesson = *find_lesson(all_lessons(), "unknown-incident");
    const desktop::TemporaryFolder temporary;
    const Workspace workspace{temporary.path() / "work"};
    const std::filesystem::path file = workspace.file_of(lesson);
};

TEST_F(SeededFaults, TheStarterInTheFolderIsThatOfSeed1) {
    EXPECT_EQ(read_file(lesson.exercise.starter), starter_of(lesson.exercise, 1));
}

TEST_F(SeededFaults, EachRoundOfSeedsDealsEveryFaultOnce) {
    for (const std::uint32_t first : {1U, 5U, 9U, 999'997U}) {
        std::set<std::string> dealt;
        for (std::uint32_t seed = first; seed < first + 4; ++seed) {
            const std::vector<std::string> names = names_dealt_by(seed);
            EXPECT_EQ(names.size(), 2U);
            dealt.insert(names.begin(), names.end());
        }
        EXPECT_EQ(dealt.size(), faults_of(lesson.exercise).size()) << first;
    }
}

TEST_F(SeededFaults, ALaterSeedIsTheSameOnEveryMachine) {
    EXPECT_THAT(names_dealt_by(5),
                testing::ElementsAre("the history is entered again before it has moved on",
                                     "scans wait in a queue of the handler's own"));
}

TEST_F(SeededFaults, AnyTwoFitInEitherOrder) {
    const std::string solution = read_file(lesson.exercise.solution);
    const std::vector<Fault> faults = faults_of(lesson.exercise);
    for (auto first = faults.begin(); first != faults.end(); ++first) {
        for (auto second = first + 1; second != faults.end(); ++second) {
            EXPECT_EQ(first->applied_to(second->applied_to(solution)),
                      second->applied_to(first->applied_to(solution)));
        }
    }
}

TEST_F(SeededFaults, AnotherSeedKeepsWorkButNoUntouchedStarter) {
    workspace.prepare(lesson, built_installation());
    EXPECT_EQ(change_seed(workspace, lesson, 2), std::nullopt);
    EXPECT_EQ(read_file(file), starter_of(lesson.exercise, 2));

    write_atomically(file, "my work");
    EXPECT_EQ(read_file(change_seed(workspace, lesson, 3).value()), "my work");
    EXPECT_EQ(read_file(file), starter_of(lesson.exercise, 3));
}

TEST_F(SeededFaults, TheSeedInUseIsKeptByAResetAndIsNoNewerStarter) {
    change_seed(workspace, lesson, 2);
    write_atomically(file, "my work");
    EXPECT_EQ(workspace.prepare(lesson, built_installation()).newer_starter, std::nullopt);
    workspace.reset(lesson);
    EXPECT_EQ(seed_in(workspace, lesson), 2U);
    EXPECT_EQ(read_file(file), starter_of(lesson.exercise, 2));
}

TEST_F(SeededFaults, ADamagedSeedIsTakenFor1) {
    for (const char* saved : {"", "0", "two", "4294967296"}) {
        write_atomically(file.parent_path() / ".seed", saved);
        EXPECT_EQ(seed_in(workspace, lesson), 1U) << saved;
    }
}

}  // namespace
}  // namespace highwater::course
