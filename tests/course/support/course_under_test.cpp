#include "course/support/course_under_test.hpp"

namespace highwater::course {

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
