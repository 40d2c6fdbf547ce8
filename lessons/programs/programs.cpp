#include "lessons/programs/programs.hpp"

#include <array>
#include <string>

#include "lessons/harness/program.hpp"

// The build writes program_list.inc from the names of the source files in the lessons' folders.
namespace highwater::lessons {
#define HIGHWATER_PROGRAM(name) void name(Program&);
#include "program_list.inc"
#undef HIGHWATER_PROGRAM

namespace {

struct NamedProgram {
    std::string_view name;
    void (*play)(Program&);
};

constexpr std::array programs{
#define HIGHWATER_PROGRAM(name) NamedProgram{#name, &lessons::name},
#include "program_list.inc"
#undef HIGHWATER_PROGRAM
};

}  // namespace

std::vector<std::string_view> program_names() {
    std::vector<std::string_view> names;
    names.reserve(programs.size());
    for (const NamedProgram& program : programs) {
        names.push_back(program.name);
    }
    return names;
}

std::optional<trace::Trace> record_program(std::string_view name) {
    for (const NamedProgram& named : programs) {
        if (named.name == name) {
            Program program;
            named.play(program);
            return program.take_trace(std::string(name));
        }
    }
    return std::nullopt;
}

}  // namespace highwater::lessons
