#include "lessons/support/course_under_test.hpp"

#include <stdexcept>
#include <string>

#include "visualizer/base/storage.hpp"
#include "visualizer/desktop/checker/check.hpp"
#include "visualizer/desktop/system/disk.hpp"
#include "visualizer/desktop/system/system.hpp"

namespace highwater::course {
namespace {

// Every program that tests the course runs on the real system.
const desktop::System system;
const Provided<Checker, desktop::CompilingChecker> checker;

}  // namespace

const Installation& built_installation() {
    static const Installation installation = [] {
        Installation built = Installation::load(HIGHWATER_COURSE_JSON);
        built.build_kit.clear();
        return built;
    }();
    return installation;
}

const std::vector<Lesson>& all_lessons() {
    static const std::vector<Lesson> lessons = load_lessons(built_installation().root);
    return lessons;
}

const Lesson& lesson_numbered(int number) {
    const Lesson* found = find_lesson(all_lessons(), std::to_string(number));
    if (found == nullptr) {
        throw std::out_of_range("There is no lesson " + std::to_string(number));
    }
    return *found;
}

std::vector<Lesson> lessons_in(Language language) {
    std::vector<Lesson> lessons;
    for (const Lesson& lesson : all_lessons()) {
        if (lesson.offers(language)) {
            lessons.push_back(lesson.in(language));
        }
    }
    return lessons;
}

CheckResult check_text(const Lesson& lesson, std::string_view text, const CheckControl& control) {
    const desktop::TemporaryFolder folder;
    const std::filesystem::path file = folder.path() / lesson.exercise.file_name;
    write_atomically(file, text);
    return desktop::check_file(built_installation(), lesson, file, {}, control);
}

std::string all_of(const CheckResult& result) {
    return result.test + "\n" + result.message + "\n" + result.details;
}

}  // namespace highwater::course
