#include "visualizer/course/links.hpp"

#include <algorithm>
#include <cctype>
#include <set>
#include <utility>

#include "visualizer/base/storage.hpp"
#include "visualizer/base/strings.hpp"
#include "visualizer/base/user_error.hpp"
#include "visualizer/course/folds.hpp"
#include "visualizer/course/markdown.hpp"
#include "visualizer/text/page_words.hpp"

namespace highwater::course {
namespace {

namespace fs = std::filesystem;

bool is_heading_at(const Block& block, std::string_view anchor) {
    return block.kind == Block::Kind::heading && anchor_of(plain(block.text)) == anchor;
}

/// A link to a heading that is not there opens at the top, as it does in a browser.
template <typename Item, typename Predicate>
std::size_t index_or_top(const std::vector<Item>& items, Predicate matches) {
    const auto found = std::ranges::find_if(items, matches);
    return found == items.end() ? 0 : static_cast<std::size_t>(found - items.begin());
}

std::size_t page_at(const Chapter& chapter, std::string_view anchor) {
    return index_or_top(chapter.pages, [anchor](const Page& page) {
        return anchor_of(page.title) == anchor ||
               std::ranges::any_of(page.blocks, [anchor](const Block& block) {
                   return is_heading_at(block, anchor);
               });
    });
}

std::vector<Block> listing_of(const fs::path& folder) {
    std::set<std::string> names;
    for (const fs::path& file : files_in(folder)) {
        names.insert(file.filename());
    }
    std::vector<Block> items;
    items.reserve(names.size());
    for (const std::string& name : names) {
        items.push_back({.kind = Block::Kind::item,
                         .text = {{.text = name, .code = true, .link = name}},
                         .marker = "•"});
    }
    return items;
}

std::vector<Block> blocks_in(const fs::path& file, const std::string& name) {
    if (status_of(file).is_folder()) {
        return listing_of(file);
    }
    const std::string contents = read_file(file);
    if (contents.find('\0') != std::string::npos) {
        throw UserError(words::link_to_binary(name));
    }
    if (file.extension() != ".md") {
        const std::string extension(after(file.extension().string(), ".").value_or(""));
        return {{.kind = Block::Kind::code,
                 .code = contents,
                 .language = extension == "hpp" ? "cpp" : extension}};
    }
    std::vector<Block> blocks;
    for (markdown::Node& node : markdown::with_folds(markdown::parse(contents), name)) {
        if (node.html.empty()) {
            blocks.push_back(std::move(node.block));
        }
    }
    return blocks;
}

Destination file_at(const fs::path& file, std::string_view anchor, const Classroom& classroom) {
    const std::string name =
        use<Storage>().resolve(file).lexically_relative(classroom.installation.root);
    if (name == ".." || name.starts_with("../")) {
        throw UserError(words::link_leads_out(file.string()));
    }
    if (!status_of(file).exists()) {
        throw UserError(words::link_leads_nowhere(name));
    }
    for (const Lesson& lesson : classroom.lessons) {
        if (are_one_file(file, lesson.folder) || are_one_file(file, lesson.folder / "README.md")) {
            return LessonPage{&lesson, page_at(lesson.chapter, anchor)};
        }
    }
    Reference reference{file, name, blocks_in(file, name)};
    reference.first_block = index_or_top(
        reference.blocks, [anchor](const Block& block) { return is_heading_at(block, anchor); });
    return reference;
}

}  // namespace

Destination destination_of(std::string_view link, const fs::path& from,
                           const Classroom& classroom) {
    if (const std::size_t end = link.find_first_of(":/#"); end != link.npos && link[end] == ':') {
        const std::string scheme = anchor_of(link.substr(0, end));
        if ((scheme != "http" && scheme != "https") || scheme.size() != end) {
            throw UserError(words::link_of_other_kind(link));
        }
        return WebAddress{scheme + std::string(link.substr(end))};
    }
    const std::string_view path = before(link, "#");
    const fs::path folder = status_of(from).is_folder() ? from : from.parent_path();
    return file_at(path.empty() ? from : (folder / path).lexically_normal(),
                   after(link, "#").value_or(""), classroom);
}

std::string anchor_of(std::string_view heading) {
    std::string anchor;
    for (const char letter : heading) {
        const auto byte = static_cast<unsigned char>(letter);
        if (letter == ' ' || letter == '-') {
            anchor += '-';
        } else if (std::isalnum(byte) != 0 || letter == '_' || byte > 0x7F) {
            anchor += static_cast<char>(std::tolower(byte));
        }
    }
    return anchor;
}

}  // namespace highwater::course
