#include "visualizer/course/faults.hpp"

#include <algorithm>
#include <random>
#include <utility>

#include "visualizer/base/storage.hpp"
#include "visualizer/base/strings.hpp"
#include "visualizer/base/user_error.hpp"
#include "visualizer/text/incident_words.hpp"

namespace highwater::course {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t faults_at_a_time = 2;

fs::path faults_file(const Exercise& exercise) { return exercise.folder / "faults.diff"; }

/// Beside the learner's file and not in the progress, which a reset clears.
fs::path seed_file(const Workspace& workspace, const Lesson& lesson) {
    return workspace.file_of(lesson).replace_filename(".seed");
}

/// The standard fixes this engine's numbers, but not what std::shuffle makes of them.
void shuffle_alike_everywhere(std::vector<Fault>& faults, std::size_t round) {
    std::mt19937 numbers(static_cast<std::uint32_t>(round));
    for (std::size_t left = faults.size(); left > 1; --left) {
        std::swap(faults[left - 1], faults[numbers() % left]);
    }
}

}  // namespace

bool has_faults(const Exercise& exercise) { return status_of(faults_file(exercise)).exists(); }

std::vector<Fault> faults_of(const Exercise& exercise) {
    return read_answers(faults_file(exercise));
}

std::vector<Fault> faults_of(const Exercise& exercise, std::uint32_t seed) {
    std::vector<Fault> faults = faults_of(exercise);
    const std::size_t seeds_in_a_round = faults.size() / faults_at_a_time;
    if (seeds_in_a_round == 0) {
        throw UserError(words::too_few_faults(faults_file(exercise).string()));
    }
    if (const std::size_t round = (seed - 1) / seeds_in_a_round; round > 0) {
        shuffle_alike_everywhere(faults, round);
    }
    const std::size_t first = (seed - 1) % seeds_in_a_round * faults_at_a_time;
    faults.erase(faults.begin(), faults.begin() + static_cast<std::ptrdiff_t>(first));
    faults.resize(faults_at_a_time);
    return faults;
}

std::string starter_of(const Exercise& exercise, std::uint32_t seed) {
    std::string text = read_file(exercise.solution);
    for (const Fault& fault : faults_of(exercise, seed)) {
        text = fault.applied_to(std::move(text));
    }
    return text;
}

std::uint32_t seed_in(const Workspace& workspace, const Lesson& lesson) {
    const fs::path file = seed_file(workspace, lesson);
    const std::string saved = status_of(file).exists() ? read_file(file) : "";
    return std::max(static_cast<std::uint32_t>(leading_number(saved).value_or(1)), 1U);
}

std::string starter_in(const Workspace& workspace, const Lesson& lesson) {
    return has_faults(lesson.exercise) ? starter_of(lesson.exercise, seed_in(workspace, lesson))
                                       : read_file(lesson.exercise.starter);
}

std::optional<fs::path> change_seed(const Workspace& workspace, const Lesson& lesson,
                                    std::uint32_t seed) {
    // The work is put aside under the old seed, whose untouched starter needs no backup.
    auto backup = workspace.reset(lesson);
    write_atomically(seed_file(workspace, lesson), std::to_string(seed) + '\n');
    use<Storage>().remove(workspace.file_of(lesson));
    workspace.reset(lesson);
    return backup;
}

}  // namespace highwater::course
