// Tries an answer under the seeds from 1 to SEEDS, and stops at the first test that fails:
//
//     try_answer LESSON FILE [SEEDS]
//
// The first line printed is "passes", "fails", "never finishes" or "does not build". If the answer
// cannot be tried at all, the exit status is 2.
#include <fmt/core.h>

#include <string>
#include <vector>

#include "lessons/support/course_under_test.hpp"
#include "visualizer/desktop/checker/exercise_program.hpp"

namespace highwater::course {
namespace {

int report(const feedback::Diagnosis& problem, std::string_view where) {
    const std::string_view verdict = problem.verdict == Verdict::does_not_build   ? "does not build"
                                     : problem.verdict == Verdict::never_finished ? "never finishes"
                                                                                  : "fails";
    fmt::print("{}\n{}\n{}\n{}", verdict, where, problem.message, problem.details);
    return problem.verdict == Verdict::cannot_check ? 2 : 0;
}

int try_answer(const Lesson& lesson, const std::filesystem::path& file, std::size_t seeds) {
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
    return try_answer(*lesson, arguments[1], arguments.size() > 2 ? std::stoul(arguments[2]) : 1);
}
