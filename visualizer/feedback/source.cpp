#include "visualizer/feedback/source.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <regex>

#include "visualizer/base/storage.hpp"
#include "visualizer/base/strings.hpp"
#include "visualizer/text/check_words.hpp"

namespace highwater::feedback {
namespace {

/// How many characters at the start of `rest` are a comment or a string; mostly none.
std::size_t length_of_non_code(std::string_view rest) {
    if (rest.starts_with("//")) {
        return before(rest, "\n").size();
    }
    if (rest.starts_with("/*")) {
        return std::min(before(rest, "*/").size() + 2, rest.size());
    }
    return rest.starts_with('"') ? std::min(rest.find_first_of("\"\n", 1), rest.size() - 1) + 1 : 0;
}

std::vector<std::string> code_lines_of(std::string text) {
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t end = at + length_of_non_code(std::string_view(text).substr(at));
        for (std::size_t index = at; index < end; ++index) {
            text[index] = text[index] == '\n' ? '\n' : ' ';
        }
        at = std::max(end, at + 1);
    }
    std::vector<std::string> lines;
    for (const std::string_view line : split(text, '\n')) {
        lines.emplace_back(trimmed(line).substr(0, Source::longest_to_match));
    }
    return lines;
}

/// A long error has its subject at the start, and the type that was wanted at the end.
std::string both_ends_of(std::string_view text) {
    constexpr std::size_t half = Source::longest_to_match / 2;
    return text.size() <= 2 * half
               ? std::string(text)
               : fmt::format("{} ... {}", text.substr(0, half), text.substr(text.size() - half));
}

}  // namespace

Source::Source(const std::filesystem::path& file)
    : file_(absolute_path(file)), text_(read_file(file)), code_(code_lines_of(text_)) {}

std::string Source::code_at(std::size_t line) const {
    return line >= 1 && line <= code_.size() ? code_[line - 1] : "";
}

std::vector<Sighting> Source::find(const std::string& pattern) const {
    const std::regex sought(pattern);
    std::vector<Sighting> sightings;
    for (std::size_t index = 0; index < code_.size(); ++index) {
        const std::string& line = code_[index];
        for (std::sregex_iterator found(line.begin(), line.end(), sought), end; found != end;
             ++found) {
            sightings.push_back({index + 1, found->str(1)});
        }
    }
    return sightings;
}

std::size_t Source::line_cited_in(std::string_view output) const {
    const std::string marker = file_.string() + ":";
    for (auto rest = after(output, marker); rest; rest = after(*rest, marker)) {
        const std::size_t line = leading_number(*rest).value_or(0);
        if (line >= 1 && line <= code_.size()) {
            return line;
        }
    }
    return 0;
}

std::string Source::quote(std::size_t line) const {
    return line == 0 ? ""
                     : fmt::format("\n{}\n    {:.200}",
                                   words::look_at_line(line, file_.filename().string()),
                                   trimmed(split(text_, '\n').at(line - 1)));
}

std::vector<Remark> Source::remarks_in(std::string_view output, std::string_view label) const {
    std::vector<Remark> remarks;
    std::size_t latest = 0;
    for (const std::string_view line : split(output, '\n')) {
        const bool is_excerpt = line.starts_with(' ') && after(line, " | ");
        const std::size_t cited = line_cited_in(line);
        latest = cited != 0 ? cited : latest;
        // The file's own name may hold anything, the label too.
        const auto text = after(after(line, file_.string()).value_or(line), label);
        if (text && !is_excerpt) {
            remarks.push_back({latest, cited != 0, both_ends_of(*text)});
        }
    }
    return remarks;
}

}  // namespace highwater::feedback
