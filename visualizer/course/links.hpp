#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "visualizer/course/classroom.hpp"

// Where a link in one of the course's Markdown files leads.
namespace highwater::course {

struct WebAddress {
    std::string url;  ///< Its scheme is http or https.
};

struct LessonPage {
    const Lesson* lesson = nullptr;
    std::size_t page = 0;
};

/// Any other file that comes with the course. Source is one block of code, and a folder is a list
/// of links.
struct Reference {
    std::filesystem::path file;
    std::string name;  ///< From the installation's root, as in a trace's sites.
    std::vector<Block> blocks;
    std::size_t first_block = 0;  ///< The one that the link's anchor names.
};

using Destination = std::variant<WebAddress, LessonPage, Reference>;

/// `from` is the file or folder that shows the link. Throws UserError if it leads nowhere, out
/// of the installation, or to an address that is not the web's.
[[nodiscard]] Destination destination_of(std::string_view link, const std::filesystem::path& from,
                                         const Classroom& classroom);

/// What follows "#" in a link to this heading, as Git hosts spell it.
[[nodiscard]] std::string anchor_of(std::string_view heading);

}  // namespace highwater::course
