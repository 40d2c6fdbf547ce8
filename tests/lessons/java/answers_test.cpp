// Proves of every exercise in Java that it is red before and green after, and that its failures
// teach.
#include <gmock/gmock.h>

#include <algorithm>
#include <ostream>

#include "lessons/support/course_under_test.hpp"
#include "visualizer/base/storage.hpp"
#include "visualizer/course/other_answers.hpp"
#include "visualizer/desktop/checker/java_exercise.hpp"

namespace highwater::course {

void PrintTo(const Lesson& lesson, std::ostream* out) { *out << lesson.name; }

namespace {

using testing::HasSubstr;

bool is_about_a_channel(const trace::Event& event) { return event.channel != 0; }

class EveryJavaExercise : public testing::TestWithParam<Lesson> {
protected:
    const Lesson& lesson = GetParam();
    const std::string solution = read_file(lesson.exercise.solution);
};

TEST_P(EveryJavaExercise, StarterCompilesAndFails) {
    const CheckResult result = check_text(lesson, read_file(lesson.exercise.starter));
    ASSERT_EQ(result.verdict, Verdict::failed) << all_of(result);
    EXPECT_LT(result.tests_passed, result.tests_total);
    EXPECT_TRUE(std::ranges::any_of(result.run.value().trace.events, is_about_a_channel));
}

TEST_P(EveryJavaExercise, SolutionPassesAndIsRecorded) {
    const CheckResult result = check_text(lesson, solution);
    ASSERT_EQ(result.verdict, Verdict::passed) << all_of(result);
    EXPECT_EQ(result.details, "");
    const LearnerRun& run = result.run.value();
    EXPECT_TRUE(std::ranges::any_of(run.trace.events, is_about_a_channel));
    EXPECT_THAT(run.trace.tables.sites,
                testing::Contains(testing::Field(&trace::Site::file, run.source_file)));
    EXPECT_EQ(run.reference.events.size(), lesson.exercise.explores ? 0 : run.trace.events.size());
}

// One JVM tries them all, which is ten times as quick as one for each.
TEST_P(EveryJavaExercise, OtherAnswersGetTheirVerdicts) {
    const std::vector<OtherAnswer> answers = other_answers_of(lesson);
    EXPECT_GE(std::ranges::count(answers, false, &OtherAnswer::is_right), 3);
    EXPECT_GE(std::ranges::count(answers, true, &OtherAnswer::is_right), 1);
    const desktop::TemporaryFolder folder;
    std::vector<feedback::Source> sources;
    for (const OtherAnswer& answer : answers) {
        const auto file = folder.path() / std::to_string(sources.size());
        write_atomically(file, answer.applied_to(solution));
        sources.emplace_back(file);
    }
    const CheckControl control;
    const auto found =
        desktop::JavaExercise(built_installation(), lesson, control).judge(sources, 1);
    for (std::size_t index = 0; index < answers.size(); ++index) {
        const OtherAnswer& answer = answers[index];
        const auto failure =
            found[index].shown.failure.value_or(feedback::Diagnosis{Verdict::passed});
        SCOPED_TRACE(answer.name + "\n" + found[index].shown_test + "\n" + failure.message + "\n" +
                     failure.details);
        EXPECT_EQ(failure.verdict == Verdict::passed, answer.is_right);
        EXPECT_NE(failure.verdict, Verdict::does_not_build);
        EXPECT_EQ(answer.says.empty(), answer.is_right);
        EXPECT_THAT(failure.message, HasSubstr(answer.says));
    }
}

TEST_P(EveryJavaExercise, HasThreeHints) { EXPECT_EQ(lesson.exercise.hints.size(), 3U); }

INSTANTIATE_TEST_SUITE_P(Course, EveryJavaExercise, testing::ValuesIn(lessons_in(Language::java)),
                         [](const auto& test) { return std::to_string(test.param.number); });

}  // namespace
}  // namespace highwater::course
