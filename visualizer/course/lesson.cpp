#include "visualizer/course/lesson.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <sstream>

#include "highwater/scenario/parser.hpp"
#include "highwater/scenario/play.hpp"
#include "highwater/trace/trace_reader.hpp"
#include "lessons/programs/programs.hpp"
#include "visualizer/base/storage.hpp"
#include "visualizer/base/strings.hpp"
#include "visualizer/base/user_error.hpp"
#include "visualizer/text/course_words.hpp"

namespace highwater::course {
namespace {

namespace fs = std::filesystem;

Exercise load_exercise(const fs::path& folder, const fs::path& root) {
    const fs::path manifest = folder / "exercise.json";
    const fs::path hints = folder / "hints.md";
    try {
        const auto json = nlohmann::json::parse(read_file(manifest));
        const std::string replaces = json.value("replaces", "");
        return {.task = json.at("task"),
                .file_name = replaces.empty() ? json.at("file").get<std::string>()
                                              : fs::path(replaces).filename().string(),
                .replaces = replaces,
                .starter = folder / "starter.cpp",
                .solution = replaces.empty() ? folder / "solution.cpp" : root / replaces,
                .hints = parse_hints(read_file(hints), hints),
                .explores = json.value("explores", false),
                .is_optional = json.value("optional", false)};
    } catch (const nlohmann::json::exception& error) {
        throw UserError(words::in_chapter(manifest.string(), error.what()));
    }
}

}  // namespace

std::vector<Lesson> load_lessons(const fs::path& root) {
    std::vector<Lesson> lessons;
    for (const fs::path& folder : files_in(root / "lessons")) {
        const std::string name = folder.filename();
        if (const auto number = leading_number(name)) {
            const fs::path chapter = folder / "README.md";
            lessons.push_back({.number = static_cast<int>(*number),
                               .name = name,
                               .folder = folder,
                               .chapter = parse_chapter(read_file(chapter), chapter),
                               .exercise = load_exercise(folder / "exercise", root)});
        }
    }
    if (lessons.empty()) {
        throw UserError(words::no_lessons((root / "lessons").string()));
    }
    std::ranges::sort(lessons, {}, &Lesson::number);
    return lessons;
}

const Lesson* find_lesson(const std::vector<Lesson>& lessons, std::string_view name) {
    const auto found = std::ranges::find_if(lessons, [name](const Lesson& lesson) {
        return name == std::to_string(lesson.number) || name == lesson.name ||
               name == before(lesson.name, "-") || name == after(lesson.name, "-");
    });
    return found != lessons.end() ? &*found : nullptr;
}

trace::Trace record_run(const Lesson& lesson, const std::string& run) {
    if (auto recorded = lessons::record_program(run)) {
        return std::move(*recorded);
    }
    if (run.ends_with(".hwtrace")) {
        std::istringstream in(read_file(lesson.folder / run));
        return trace::read_trace(in, run).trace;
    }
    return scenario::record(scenario::parse(read_file(lesson.folder / run), run));
}

}  // namespace highwater::course
