#include "visualizer/course/classroom.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <utility>

#include "visualizer/course/course_error.hpp"

namespace highwater::course {
namespace {

namespace fs = std::filesystem;

std::string shell_word(std::string_view text) {
    const auto is_safe = [](char letter) {
        return std::isalnum(static_cast<unsigned char>(letter)) != 0 ||
               std::string_view("/._-+").find(letter) != std::string_view::npos;
    };
    if (std::ranges::all_of(text, is_safe)) {
        return std::string(text);
    }
    std::string word = "'";
    for (const char letter : text) {
        word += letter == '\'' ? std::string(R"('\'')") : std::string(1, letter);
    }
    return word + "'";
}

}  // namespace

Classroom Classroom::open(const std::string& workspace_folder) {
    if (workspace_folder.empty()) {
        throw CourseError("--workspace needs the name of a folder.");
    }
    Installation installation = Installation::of_this_program();
    std::vector<Lesson> lessons = load_lessons(installation.root);
    return {std::move(installation), std::move(lessons), Workspace(workspace_folder)};
}

const Lesson& Classroom::lesson(std::string_view name) const {
    if (name.empty()) {
        return first_unfinished(lessons, workspace.load_progress().progress);
    }
    if (const Lesson* found = find_lesson(lessons, name)) {
        return *found;
    }
    throw CourseError(fmt::format(R"(There is no lesson "{}". The lessons run from {} to {}.)",
                                  name, lessons.front().number, lessons.back().number));
}

const Lesson* Classroom::lesson_after(const Lesson& lesson) const {
    const auto next = std::ranges::upper_bound(lessons, lesson.number, {}, &Lesson::number);
    return next != lessons.end() ? &*next : nullptr;
}

std::string Classroom::command(std::string_view arguments) const {
    const bool is_default = workspace.folder() == Workspace(default_workspace).folder();
    return fmt::format("{} {}{}", program_for_shell(), arguments,
                       is_default ? "" : " --workspace " + for_shell(workspace.folder()));
}

std::string program_for_shell() { return shell_word(program_invocation_name); }

std::string for_shell(const fs::path& path) {
    const std::string relative = path.lexically_relative(fs::current_path());
    const bool is_below =
        !relative.empty() && !relative.starts_with("..") && !relative.starts_with('-');
    return shell_word(is_below ? relative : path.string());
}

}  // namespace highwater::course
