// Tries an answer under the seeds from 1 to SEEDS, and stops at the first test that fails:
//
//     try_answer LESSON FILE [SEEDS]
//
// The first line printed is "passes", "fails", "never finishes" or "does not build". If the answer
// cannot be tried at all, the exit status is 2. FILE may also be a folder of answers in Java. Each
// then gets only that line, in the order of their names.
#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <vector>

#include "lessons/support/course_under_test.hpp"
#include "visualizer/base/storage.hpp"
#include "visualizer/desktop/checker/exercise_program.hpp"
#include "visualizer/desktop/checker/java_exercise.hpp"

namespace highwater::course {
namespace {

namespace fs = std::filesystem;

std::string_view in_a_word(const feedback::Diagnosis& problem) {
    return problem.verdict == Verdict::does_not_build   ? "does not build"
           : problem.verdict == Verdict::never_finished ? "never finishes"
                                                        : "fails";
}

int report(const feedback::Diagnosis& problem, std::string_view where) {
    fmt::print("{}\n{}\n{}\n{}", in_a_word(problem), where, problem.message, problem.details);
    return problem.verdict == Verdict::cannot_check ? 2 : 0;
}

int try_cpp(const Lesson& lesson, const fs::path& file, std::uint32_t seeds) {
    const feedback::Source source(file);
    const CheckControl control;
    desktop::ExerciseProgram program(built_installation(), lesson, source, control);
    if (const auto problem = program.build()) {
        return report(*problem, file.string());
    }
    for (std::uint32_t seed = 1; seed <= seeds; ++seed) {
        for (const std::string& test : program.tests()) {
            if (const auto failure = program.run_test({test, seed, false}).failure) {
                return report(*failure, fmt::format("{}, seed {}", test, seed));
            }
        }
    }
    fmt::print("passes\n");
    return 0;
}

int try_java(const Lesson& lesson, const fs::path& path, std::uint32_t seeds) {
    const bool are_many = fs::is_directory(path);
    std::vector<fs::path> files = are_many ? files_in(path) : std::vector{path};
    std::ranges::sort(files);
    const std::vector<feedback::Source> sources(files.begin(), files.end());
    const CheckControl control;
    for (const desktop::Examination& found :
         desktop::JavaExercise(built_installation(), lesson, control).judge(sources, seeds)) {
        const auto& failure = found.shown.failure;
        if (failure && (!are_many || failure->verdict == Verdict::cannot_check)) {
            return report(*failure, found.shown_test);
        }
        fmt::print("{}\n", failure ? in_a_word(*failure) : "passes");
    }
    return 0;
}

}  // namespace
}  // namespace highwater::course

int main(int argc, char** argv) {
    using namespace highwater::course;
    const std::vector<std::string> arguments(argv + 1, argv + argc);
    const Lesson* lesson =
        arguments.size() >= 2 ? find_lesson(all_lessons(), arguments[0]) : nullptr;
    if (lesson == nullptr) {
        fmt::print(stderr, "Usage: try_answer LESSON FILE [SEEDS]\n");
        return 2;
    }
    const fs::path path = arguments[1];
    const auto seeds =
        static_cast<std::uint32_t>(arguments.size() > 2 ? std::stoul(arguments[2]) : 1);
    return path.extension() == ".java" || fs::is_directory(path)
               ? try_java(lesson->in(Language::java), path, seeds)
               : try_cpp(*lesson, path, seeds);
}
