#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "visualizer/base/storage.hpp"
#include "visualizer/course/checker.hpp"
#include "visualizer/desktop/checker/examination.hpp"
#include "visualizer/desktop/checker/process.hpp"
#include "visualizer/desktop/system/disk.hpp"
#include "visualizer/feedback/diagnosis.hpp"

namespace highwater::desktop {

/// How to run one test, in a process of its own.
struct Trial {
    std::string test;
    std::uint32_t seed = 0;
    bool explains = true;  ///< Finding the line of a crash takes a while.
};

/// A lesson's tests, linked with one answer to its exercise. lessons/harness/main.cpp is the other
/// end of the protocol.
class ExerciseProgram {
public:
    /// The arguments must outlive it.
    ExerciseProgram(const course::Installation& installation, const course::Lesson& lesson,
                    const feedback::Source& source, const course::CheckControl& control);

    /// Says what went wrong, if anything did. REQUIRES, for all the rest: nothing did.
    [[nodiscard]] std::optional<feedback::Diagnosis> build();

    [[nodiscard]] const feedback::Source& source() const { return source_; }

    /// As GoogleTest names them, in the order written.
    [[nodiscard]] const std::vector<std::string>& tests() const { return tests_; }

    [[nodiscard]] TestRun run_test(const Trial& trial) const;

    /// With what the compiler warned of.
    [[nodiscard]] feedback::Evidence evidence() const;

    /// An experiment: whether a test that ended in `failure` passes or fails in another way, if the
    /// answer is `text` instead.
    [[nodiscard]] bool ends_otherwise(std::string_view text, const Trial& trial,
                                      const feedback::Diagnosis& failure) const;

    /// Runs a test with the solution in place of the answer. Returns its trace file.
    [[nodiscard]] std::filesystem::path run_reference(const Trial& trial) const;

private:
    [[nodiscard]] std::optional<feedback::Diagnosis> build_kit() const;
    [[nodiscard]] std::optional<feedback::Diagnosis> compile_and_link();
    [[nodiscard]] feedback::Outcome compile(const std::vector<std::string>& warnings) const;
    [[nodiscard]] feedback::Outcome link(const std::filesystem::path& answer,
                                         const std::filesystem::path& program) const;
    [[nodiscard]] std::optional<feedback::Diagnosis> list_tests();
    [[nodiscard]] feedback::Outcome run_tool(std::vector<std::string> arguments) const;
    [[nodiscard]] feedback::Outcome run_program(std::vector<std::string> arguments,
                                                const Trial& trial) const;

    const course::Installation& installation_;
    const course::Lesson& lesson_;
    const feedback::Source& source_;
    const course::CheckControl& control_;
    course::CheckLimits limits_;
    std::string target_;
    TemporaryFolder scratch_;
    std::string program_ = scratch_.path() / "exercise";
    std::string warnings_;
    std::vector<std::string> tests_;
};

}  // namespace highwater::desktop
