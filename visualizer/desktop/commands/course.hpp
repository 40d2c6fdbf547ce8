#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "visualizer/course/classroom.hpp"
#include "visualizer/desktop/commands/exit_status.hpp"

// The commands of the course. An empty `lesson` means the first unfinished one.
namespace highwater::commands {

struct LessonsOptions {
    std::string workspace{course::default_workspace};
};

struct CheckOptions {
    std::string lesson;
    std::string workspace{course::default_workspace};
    bool watch = false;
    bool solution = false;
    std::optional<std::uint32_t> seed;
    bool java = false;
};

struct HintOptions {
    std::string lesson;
    std::string workspace{course::default_workspace};
    bool java = false;
};

struct SolutionOptions {
    std::string lesson;
    std::string workspace{course::default_workspace};
    bool java = false;
};

struct ResetOptions {
    std::string lesson;
    std::string workspace{course::default_workspace};
    bool java = false;
};

ExitStatus run(const LessonsOptions& options);
ExitStatus run(const CheckOptions& options);
ExitStatus run(const HintOptions& options);
ExitStatus run(const SolutionOptions& options);
ExitStatus run(const ResetOptions& options);

/// A lesson as text: page by page for a reader at a terminal, and otherwise all at once.
ExitStatus show_lesson_text(const std::string& lesson, const std::string& workspace);

}  // namespace highwater::commands
