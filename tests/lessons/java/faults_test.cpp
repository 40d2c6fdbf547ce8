// Proves that each planted fault fails the check, which then tells the symptom and no more.
#include "visualizer/course/faults.hpp"

#include <gmock/gmock.h>

#include "lessons/support/course_under_test.hpp"
#include "visualizer/base/storage.hpp"
#include "visualizer/base/strings.hpp"
#include "visualizer/desktop/checker/java_exercise.hpp"

namespace highwater::course {
namespace {

class PlantedFaults : public testing::Test {
protected:
    /// What the check says of each, after the line with the symptom, must be the same for all.
    std::vector<std::string> symptoms_of(const std::vector<std::string>& answers) {
        const desktop::TemporaryFolder folder;
        std::vector<feedback::Source> sources;
        for (const std::string& answer : answers) {
            const auto file = folder.path() / std::to_string(sources.size());
            write_atomically(file, answer);
            sources.emplace_back(file);
        }
        const CheckControl control;
        std::vector<std::string> symptoms;
        for (const desktop::Examination& found :
             desktop::JavaExercise(built_installation(), lesson, control).judge(sources, 1)) {
            const std::string said = found.shown.failure.value_or(feedback::Diagnosis{}).message;
            EXPECT_EQ(after(said, "\n"),
                      "That is the symptom. To find its cause, start the shop with the `incident` "
                      "command, and give its process id to `diagnose`. If that shop seems healthy, "
                      "your repair has only made the fault smaller.")
                << "answer " << symptoms.size() + 1 << ": " << said;
            symptoms.emplace_back(before(said, "\n"));
        }
        return symptoms;
    }

    const Lesson& lesson = *find_lesson(all_lessons(), "unknown-incident");
};

TEST_F(PlantedFaults, EachAloneFailsWithItsSymptom) {
    const std::vector<Fault> faults = faults_of(lesson.exercise);
    std::vector<std::string> answers;
    std::vector<testing::Matcher<std::string>> wanted;
    for (const Fault& fault : faults) {
        EXPECT_NE(fault.says, "") << fault.name;
        answers.push_back(fault.applied_to(read_file(lesson.exercise.solution)));
        wanted.emplace_back(testing::HasSubstr(fault.says));
    }
    EXPECT_THAT(symptoms_of(answers), testing::ElementsAreArray(wanted));
}

// So the starter of every seed does.
TEST_F(PlantedFaults, AnyTwoCompileAndFailWithTheSymptomOfOne) {
    const std::vector<Fault> faults = faults_of(lesson.exercise);
    std::vector<std::string> answers;
    std::vector<testing::Matcher<std::string>> wanted;
    for (auto first = faults.begin(); first != faults.end(); ++first) {
        for (auto second = first + 1; second != faults.end(); ++second) {
            answers.push_back(
                second->applied_to(first->applied_to(read_file(lesson.exercise.solution))));
            wanted.emplace_back(
                testing::AnyOf(testing::HasSubstr(first->says), testing::HasSubstr(second->says)));
        }
    }
    EXPECT_THAT(symptoms_of(answers), testing::ElementsAreArray(wanted));
}

}  // namespace
}  // namespace highwater::course
