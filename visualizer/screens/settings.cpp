#include "visualizer/screens/settings.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "visualizer/base/storage.hpp"
#include "visualizer/base/user_error.hpp"

namespace highwater::screens {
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

Settings load_settings(const std::string& folder) {
    Settings settings;
    const json stored = folder.empty() ? json::object() : read(folder);
    if (is_newer(stored)) {
        return settings;
    }
    const auto number = [&](const char* key, float& value, double least, double most) {
        if (const json found = stored.value(key, json()); found.is_number()) {
            value = static_cast<float>(std::clamp(found.get<double>(), least, most));
        }
    };
    number("zoom", settings.zoom, least_zoom, most_zoom);
    number("side_width", settings.panes.side_width, 0, 4000);
    number("code_width", settings.panes.code_width, 0, 4000);
    number("window_width", settings.window.x, 640, 8192);
    number("window_height", settings.window.y, 360, 8192);
    settings.theme =
        stored.value("theme", json()) == "light" ? layout::Theme::light : layout::Theme::dark;
    return settings;
}

void save_settings(const std::string& folder, const Settings& settings) {
    if (folder.empty() || is_newer(read(folder))) {
        return;
    }
    const json stored{
        {"version", format_version},
        {"theme", settings.theme == layout::Theme::light ? "light" : "dark"},
        {"zoom", settings.zoom},
        {"side_width", settings.panes.side_width},
        {"code_width", settings.panes.code_width},
        {"window_width", settings.window.x},
        {"window_height", settings.window.y},
    };
    const auto lock = use<Storage>().lock(folder);
    write_atomically(file_in(folder), stored.dump(2) + "\n");
}

}  // namespace highwater::screens
