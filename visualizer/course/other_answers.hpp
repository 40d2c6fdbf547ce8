#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "visualizer/course/lesson.hpp"

namespace highwater::course {

/// An answer that a learner might give, kept as edits to the solution.
struct OtherAnswer {
    struct Edit {
        std::string removed;
        std::string added;
    };

    std::string name;
    bool is_right = false;
    std::string says;  ///< What the check's message must hold, for a wrong one.
    std::vector<Edit> edits;

    /// Throws UserError unless each edit fits at exactly one place.
    [[nodiscard]] std::string applied_to(std::string solution) const;
};

/// docs/writing-a-lesson.md has the format. Throws UserError.
[[nodiscard]] std::vector<OtherAnswer> read_answers(const std::filesystem::path& file);

/// Those in the exercise's other-answers.diff.
[[nodiscard]] std::vector<OtherAnswer> other_answers_of(const Lesson& lesson);

}  // namespace highwater::course
