#include "visualizer/course/settings_file.hpp"

#include <nlohmann/json.hpp>

#include "visualizer/base/storage.hpp"
#include "visualizer/base/user_error.hpp"

namespace highwater::course::settings_file {
namespace {

using nlohmann::json;

constexpr int format_version = 1;

std::string file_in(const std::string& folder) { return folder + "/settings.json"; }

json read(const std::string& folder) {
    try {
        const json stored = json::parse(read_file(file_in(folder)), nullptr, false);
        return stored.is_object() ? stored : json::object();
    } catch (const UserError&) {
        return json::object();
    }
}

bool is_newer(const json& stored) { return stored.value("version", json(0)) > format_version; }

}  // namespace

Values load(const std::string& folder) {
    Values values;
    const json stored = read(folder);
    for (const auto& [key, value] : stored.items()) {
        if (value.is_number()) {
            values.numbers[key] = value;
        } else if (key == "theme" && value.is_string()) {
            values.theme = value;
        }
    }
    return is_newer(stored) ? Values{} : values;
}

void save(const std::string& folder, const Values& values) {
    if (is_newer(read(folder))) {
        return;
    }
    json stored = values.numbers;
    stored["version"] = format_version;
    stored["theme"] = values.theme;
    const auto lock = use<Storage>().lock(folder);
    write_atomically(file_in(folder), stored.dump(2) + "\n");
}

}  // namespace highwater::course::settings_file
