#include "lessons/support/course_under_test.hpp"

#include "visualizer/desktop/checker/check.hpp"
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

}  // namespace highwater::course
