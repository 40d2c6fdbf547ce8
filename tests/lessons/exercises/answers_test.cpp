// Proves of every exercise that it is red before and green after, and that its failures teach.
#include <gmock/gmock.h>

#include <algorithm>
#include <fstream>
#include <iterator>
#include <ostream>

#include "lessons/support/course_under_test.hpp"
#include "visualizer/base/storage.hpp"
#include "visualizer/course/other_answers.hpp"
#include "visualizer/desktop/checker/exercise_program.hpp"

namespace highwater::course {

void PrintTo(const Lesson* lesson, std::ostream* out) { *out << lesson->name; }

namespace {

using testing::AnyOf;
using testing::HasSubstr;

using EveryExercise = testing::TestWithParam<const Lesson*>;

TEST_P(EveryExercise, StarterCompilesAndFails) {
    const CheckResult result = check_text(*GetParam(), read_file(GetParam()->exercise.starter));
    EXPECT_EQ(result.verdict, Verdict::failed) << all_of(result);
    EXPECT_LT(result.tests_passed, result.tests_total);
    EXPECT_FALSE(result.run.value().trace.events.empty());
}

TEST_P(EveryExercise, EmptiedFileFails) {
    const CheckResult result = check_text(*GetParam(), "");
    EXPECT_EQ(result.verdict, Verdict::does_not_build);
    EXPECT_THAT(result.message, HasSubstr("You have not defined")) << result.details;
}

TEST_P(EveryExercise, SolutionPasses) {
    const CheckResult result = check_text(*GetParam(), read_file(GetParam()->exercise.solution));
    ASSERT_EQ(result.verdict, Verdict::passed) << all_of(result);
    EXPECT_EQ(result.details, "");
    const LearnerRun& run = result.run.value();
    EXPECT_EQ(run.reference.events.size(),
              GetParam()->exercise.explores ? 0 : run.trace.events.size());
}

TEST_P(EveryExercise, AnotherSeedPlaysOtherNumbers) {
    const feedback::Source source(GetParam()->exercise.solution);
    const CheckControl control;
    desktop::ExerciseProgram program(built_installation(), *GetParam(), source, control);
    ASSERT_FALSE(program.build());
    const auto played = [&](const std::string& test, std::uint32_t seed) {
        std::ifstream trace(program.run_test({test, seed}).trace_file);
        return std::string(std::istreambuf_iterator(trace), {});
    };
    const auto varied = std::ranges::find_if(program.tests(), [&](const std::string& test) {
        return played(test, 1) != played(test, 2);
    });
    ASSERT_NE(varied, program.tests().end());
    EXPECT_TRUE(played(*varied, 1) == played(*varied, 1)) << *varied;
}

TEST_P(EveryExercise, HasThreeWrongAnswersToTry) {
    EXPECT_GE(std::ranges::count(other_answers_of(*GetParam()), false, &OtherAnswer::is_right), 3);
}

std::vector<const Lesson*> every_lesson() {
    std::vector<const Lesson*> lessons;
    for (const Lesson& lesson : all_lessons()) {
        if (lesson.offers(Language::cpp)) {
            lessons.push_back(&lesson);
        }
    }
    return lessons;
}

INSTANTIATE_TEST_SUITE_P(Course, EveryExercise, testing::ValuesIn(every_lesson()));

struct Attempt {
    const Lesson* lesson;
    OtherAnswer answer;
};

std::ostream& operator<<(std::ostream& out, const Attempt& attempt) {
    std::string name = attempt.lesson->name + "-" + attempt.answer.name;
    std::ranges::replace(name, ' ', '-');
    return out << name;
}

using EveryOtherAnswer = testing::TestWithParam<Attempt>;

TEST_P(EveryOtherAnswer, GetsItsVerdict) {
    const auto& [lesson, answer] = GetParam();
    ASSERT_FALSE(answer.edits.empty());
    const CheckResult result = check_text(
        *lesson, answer.applied_to(read_file(lesson->exercise.solution)), {.only_verdict = true});
    if (answer.is_right) {
        EXPECT_EQ(result.verdict, Verdict::passed) << all_of(result);
        return;
    }
    ASSERT_NE(answer.says, "");
    EXPECT_THAT(result.verdict, AnyOf(Verdict::failed, Verdict::crashed, Verdict::never_finished))
        << all_of(result);
    EXPECT_THAT(result.message, HasSubstr(answer.says)) << all_of(result);
}

std::vector<Attempt> every_attempt() {
    std::vector<Attempt> attempts;
    for (const Lesson* lesson : every_lesson()) {
        for (OtherAnswer& answer : other_answers_of(*lesson)) {
            attempts.push_back({lesson, std::move(answer)});
        }
    }
    return attempts;
}

INSTANTIATE_TEST_SUITE_P(Course, EveryOtherAnswer, testing::ValuesIn(every_attempt()));

}  // namespace
}  // namespace highwater::course
