#include "visualizer/course/installation.hpp"

#include <nlohmann/json.hpp>

#include "visualizer/base/storage.hpp"
#include "visualizer/base/user_error.hpp"
#include "visualizer/text/course_words.hpp"

namespace highwater::course {

namespace fs = std::filesystem;

Installation Installation::load(const fs::path& file) {
    try {
        const auto json = nlohmann::json::parse(read_file(file));
        const auto path = [&](const char* key) {
            return use<Storage>().resolve(file.parent_path() / json.at(key).get<std::string>());
        };
        return {.root = path("root"),
                .kit = path("kit"),
                .build_kit = json.at("build_kit"),
                .compiler = json.at("compiler"),
                .java = json.value("java", "java"),
                .compile_flags = json.at("compile_flags"),
                .link_flags = json.at("link_flags")};
    } catch (const nlohmann::json::exception& error) {
        throw UserError(words::damaged_installation(file.string(), error.what()));
    }
}

std::vector<std::string> Installation::compile_command() const {
    std::vector<std::string> command{compiler, "-I" + (root / "core").string(),
                                     "-I" + root.string()};
    command.insert(command.end(), compile_flags.begin(), compile_flags.end());
    return command;
}

std::string Installation::compile_commands(const std::vector<fs::path>& files) const {
    auto entries = nlohmann::json::array();
    for (const fs::path& file : files) {
        std::vector<std::string> arguments = compile_command();
        arguments.insert(arguments.end(), {"-c", file.string()});
        entries.push_back({{"directory", file.parent_path().string()},
                           {"file", file.string()},
                           {"arguments", arguments}});
    }
    return entries.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
}

}  // namespace highwater::course
