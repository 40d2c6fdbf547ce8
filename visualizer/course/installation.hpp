#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace highwater::course {

/// Where this copy of highwater keeps the course, and how it builds an exercise. The build writes
/// all of this to course.json, so nothing about the machine is compiled into the program.
struct Installation {
    std::filesystem::path root;  ///< Holds lessons/ and core/.
    std::filesystem::path kit;   ///< Holds what a learner's file is linked with.
    /// Brings an exercise's part of the kit up to date, given its target's name as one more
    /// argument. Empty where the kit comes ready-made.
    std::vector<std::string> build_kit;
    std::string compiler;
    std::string java;
    std::vector<std::string> compile_flags;
    std::vector<std::string> link_flags;

    /// Reads a course.json, whose paths may be relative to itself. Throws UserError.
    [[nodiscard]] static Installation load(const std::filesystem::path& file);

    /// The compiler and its flags, without the files.
    [[nodiscard]] std::vector<std::string> compile_command() const;

    /// The text of a compile_commands.json, from which an editor learns how `files` are compiled.
    [[nodiscard]] std::string compile_commands(
        const std::vector<std::filesystem::path>& files) const;
};

}  // namespace highwater::course
