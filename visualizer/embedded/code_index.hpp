#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "visualizer/embedded/outline.hpp"

// Where things are in the C++ that is built into the program.
namespace highwater::embedded {

struct CodeFile {
    std::string_view name;
    std::string_view text;
    Outline outline;
};

struct CodePlace {
    std::string file;
    std::size_t line = 0;
    std::string function;
};

using CodeFiles = std::vector<const CodeFile*>;

/// Each is read when it is first asked for. Null if there is no such file.
[[nodiscard]] const CodeFile* find_code(std::string_view name);
[[nodiscard]] CodeFiles code_under(std::string_view folder);

[[nodiscard]] CodePlace place_of(const CodeFile& file, const Outline::Statement& statement);

/// Whether a file is a lesson's or a race's.
[[nodiscard]] bool is_of_a_program(std::string_view file);
/// Whether a file only plays, records or tests a run, and so is never what the reader came to see.
[[nodiscard]] bool is_plumbing(std::string_view file);

/// A lesson's program or a race.
struct ProgramCode {
    CodePlace start;
    CodeFiles files;  ///< Its own, and then those of the lessons or the races that it includes.
};

/// Takes the title of its run, as in "eager_export" or "lost-wakeup".
[[nodiscard]] std::optional<ProgramCode> find_program(std::string_view title);

/// The call of `step` that gives this caption.
[[nodiscard]] std::optional<CodePlace> find_step(const CodeFiles& program,
                                                 std::string_view caption);

/// The method that a handler of this class has or inherits. The program's classes come first.
[[nodiscard]] std::optional<CodePlace> find_method(const CodeFiles& program,
                                                   std::string_view handler_class,
                                                   std::string_view method);

}  // namespace highwater::embedded
