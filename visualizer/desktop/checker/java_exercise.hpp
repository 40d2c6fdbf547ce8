#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "visualizer/course/checker.hpp"
#include "visualizer/desktop/checker/examination.hpp"
#include "visualizer/desktop/checker/process.hpp"
#include "visualizer/desktop/system/disk.hpp"

namespace highwater::desktop {

/// A lesson's tests in Java. One JVM compiles an answer and runs them all, since a JVM for each
/// would take too long. lessons/harness/java/highwater/check/Check.java is the other end.
class JavaExercise {
public:
    /// The arguments must outlive it.
    JavaExercise(const course::Installation& installation, const course::Lesson& lesson,
                 const course::CheckControl& control);

    /// Says what is missing, if anything is. REQUIRES, for all the rest: nothing is.
    [[nodiscard]] std::optional<feedback::Diagnosis> prepare() const;

    /// Runs every test, and has the agent record one. Its files last as long as this does.
    [[nodiscard]] Examination explain(const feedback::Source& answer, std::uint32_t seed) const;

    /// Tries each answer under the seeds from 1 to `seeds`, up to its first failure.
    [[nodiscard]] std::vector<Examination> judge(std::span<const feedback::Source> answers,
                                                 std::uint32_t seeds) const;

private:
    enum class Purpose : bool { judge, explain };

    /// For the first answer, and for as many more as that JVM gets through.
    [[nodiscard]] std::vector<Examination> run_jvm(Purpose purpose, const std::string& seeds,
                                                   std::span<const feedback::Source> answers) const;

    const course::Installation& installation_;
    const course::Lesson& lesson_;
    const course::CheckControl& control_;
    TemporaryFolder scratch_;
};

}  // namespace highwater::desktop
