#include "visualizer/embedded/code_index.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <mutex>

#include "visualizer/base/storage.hpp"
#include "visualizer/base/strings.hpp"
#include "visualizer/embedded/files.hpp"

namespace highwater::embedded {
namespace {

CodeFiles with_includes(const CodeFile& first) {
    CodeFiles files{&first};
    for (std::size_t index = 0; index < files.size(); ++index) {
        for (const std::string_view line : split(files[index]->text, '\n')) {
            const std::string path(before(after(line, "#include \"").value_or(""), "\""));
            const std::string name = path.starts_with("highwater/") ? "core/" + path : path;
            const CodeFile* included = is_of_a_program(name) ? find_code(name) : nullptr;
            if (included != nullptr && std::ranges::count(files, included) == 0) {
                files.push_back(included);
            }
        }
    }
    return files;
}

/// Of "class Encoder final : public MessageToByteEncoder<Text> {", that is "MessageToByteEncoder".
std::string_view base_in(const Outline::Statement& head) {
    std::string_view base = after(head.code, " : ").value_or("");
    base = after(base, "public ").value_or(base);
    return unqualified(base.substr(0, base.find_first_of("<, {")));
}

}  // namespace

const CodeFile* find_code(std::string_view name) {
    static std::mutex mutex;
    static std::map<std::string, std::optional<CodeFile>, std::less<>> files;
    const auto text = name.ends_with("pp") ? find(name) : std::nullopt;
    if (!text) {
        return nullptr;
    }
    const std::scoped_lock lock(mutex);
    auto& [key, file] = *files.try_emplace(std::string(name)).first;
    return file ? &*file : &file.emplace(CodeFile{key, *text, Outline(*text)});
}

CodeFiles code_under(std::string_view folder) {
    CodeFiles files;
    for (const BuiltInFile& file : use<Storage>().built_in()) {
        if (file.name.starts_with(folder)) {
            files.push_back(find_code(file.name));
        }
    }
    std::erase(files, nullptr);
    return files;
}

CodePlace place_of(const CodeFile& file, const Outline::Statement& statement) {
    return {std::string(file.name), statement.line, file.outline.function_name_of(statement)};
}

bool is_of_a_program(std::string_view file) {
    return file.starts_with("lessons/") || file.starts_with("core/highwater/races/");
}

bool is_plumbing(std::string_view file) {
    constexpr auto signs = std::to_array<std::string_view>(
        {"core/highwater/sim/", "core/highwater/scenario/", "core/highwater/trace/",
         "core/highwater/live/", "lessons/harness/", "/exercise/exercise_test.cpp"});
    return std::ranges::any_of(signs, [file](auto sign) { return after(file, sign).has_value(); });
}

std::optional<ProgramCode> find_program(std::string_view title) {
    std::string function(title);
    std::ranges::replace(function, '-', '_');
    const std::array heads{fmt::format("\nvoid {}(Program&", function),
                           fmt::format("\nvoid {}(sim::World&", function)};
    for (const BuiltInFile& built_in : use<Storage>().built_in()) {
        const bool is_lessons = built_in.name.starts_with("lessons/");
        const bool may_have_it = is_lessons ? built_in.name.ends_with(fmt::format("/{}.cpp", title))
                                            : is_of_a_program(built_in.name);
        if (may_have_it && after(built_in.bytes, heads.at(is_lessons ? 0 : 1))) {
            const CodeFile& file = *find_code(built_in.name);
            if (const Outline::Statement* head = file.outline.find_function(function)) {
                return ProgramCode{place_of(file, *head), with_includes(file)};
            }
        }
    }
    return std::nullopt;
}

// A caption may be put together, so the longest literal that it starts with decides.
std::optional<CodePlace> find_step(const CodeFiles& program, std::string_view caption) {
    std::optional<CodePlace> best;
    std::size_t longest = 0;
    for (const CodeFile* file : program) {
        const std::vector<std::string_view> lines = split(file->text, '\n');
        for (const Outline::Statement& statement : file->outline.statements()) {
            const std::string_view literal =
                before(after(lines[statement.line - 1], "step(\"").value_or(""), "\"");
            if (literal.size() > longest && caption.starts_with(literal)) {
                longest = literal.size();
                best = place_of(*file, statement);
            }
        }
    }
    return best;
}

std::optional<CodePlace> find_method(const CodeFiles& program, std::string_view handler_class,
                                     std::string_view method) {
    constexpr int most_bases = 8;
    static const CodeFiles library = [] {
        CodeFiles files = code_under("core/highwater/handler/");
        files.push_back(find_code("core/highwater/channel/pipeline_ends.hpp"));
        files.push_back(find_code("core/highwater/scenario/messages.hpp"));
        std::erase(files, nullptr);
        return files;
    }();
    CodeFiles files = program;
    files.insert(files.end(), library.begin(), library.end());
    for (int base = 0; base < most_bases && !handler_class.empty(); ++base) {
        const std::string name = fmt::format("{}::{}", handler_class, method);
        const Outline::Statement* declared = nullptr;
        for (const CodeFile* file : files) {
            if (const Outline::Statement* head = file->outline.find_function(name)) {
                return is_plumbing(file->name) ? std::nullopt
                                               : std::optional(place_of(*file, *head));
            }
            declared = declared != nullptr ? declared : file->outline.find_class(handler_class);
        }
        handler_class = declared != nullptr ? base_in(*declared) : "";
    }
    return std::nullopt;
}

}  // namespace highwater::embedded
