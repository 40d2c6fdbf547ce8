#include "visualizer/course/progress_file.hpp"

#include <nlohmann/json.hpp>

namespace highwater::course {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(LessonProgress, passed, tests_passed, tests_total,
                                                hints_shown, solution_shown, page, answers)

namespace progress_file {

constexpr std::string_view format_name = "highwater-progress";

std::variant<Progress, Unusable> parse(std::string_view text) {
    try {
        const auto json = nlohmann::json::parse(text);
        if (json.at("format").get<std::string>() != format_name) {
            return Unusable::damaged;
        }
        if (json.at("version").get<double>() > version) {
            return Unusable::newer_version;
        }
        // Every number is a count, and the library would force -1 or 1e300 into one.
        for (const nlohmann::json& lesson : json.at("lessons")) {
            for (const nlohmann::json& value : lesson) {
                if (value.is_number() && !value.is_number_unsigned()) {
                    return Unusable::damaged;
                }
            }
        }
        return Progress{json.at("lessons").get<decltype(Progress::lessons)>()};
    } catch (const nlohmann::json::exception&) {
        return Unusable::damaged;
    }
}

std::string print(const Progress& progress) {
    const nlohmann::json json{
        {"format", format_name}, {"version", version}, {"lessons", progress.lessons}};
    return json.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
}

}  // namespace progress_file
}  // namespace highwater::course
