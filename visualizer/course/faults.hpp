#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "visualizer/course/other_answers.hpp"
#include "visualizer/course/workspace.hpp"

// An exercise with a faults.diff has a starter for each seed: its solution, with the faults that
// the seed deals. All that reads or writes a file here throws UserError if it cannot.
namespace highwater::course {

using Fault = OtherAnswer;

[[nodiscard]] bool has_faults(const Exercise& exercise);

[[nodiscard]] std::vector<Fault> faults_of(const Exercise& exercise);

/// Seeds count from 1, and take two faults each in the order of the file. Whenever all have been
/// dealt they are shuffled, in the same way on every machine.
[[nodiscard]] std::vector<Fault> faults_of(const Exercise& exercise, std::uint32_t seed);

[[nodiscard]] std::string starter_of(const Exercise& exercise, std::uint32_t seed);

/// It is 1 until another is chosen.
[[nodiscard]] std::uint32_t seed_in(const Workspace& workspace, const Lesson& lesson);

/// What the learner's file begins as, in any lesson.
[[nodiscard]] std::string starter_in(const Workspace& workspace, const Lesson& lesson);

/// Makes the learner's file that seed's starter. Returns where the file went, if it held any work.
std::optional<std::filesystem::path> change_seed(const Workspace& workspace, const Lesson& lesson,
                                                 std::uint32_t seed);

}  // namespace highwater::course
