#include "visualizer/course/folds.hpp"

#include <optional>
#include <string_view>
#include <utility>

#include "visualizer/base/strings.hpp"
#include "visualizer/base/user_error.hpp"
#include "visualizer/text/course_words.hpp"

namespace highwater::course::markdown {
namespace {

/// A comment that runs over several lines counts as one.
std::vector<std::string> html_lines(std::string_view html) {
    std::vector<std::string> lines;
    for (const std::string_view line : split(html, '\n')) {
        if (lines.empty() || !lines.back().starts_with("<!--") || after(lines.back(), "-->")) {
            lines.emplace_back(trimmed(line));
        } else {
            lines.back().append(" ").append(trimmed(line));
        }
    }
    return lines;
}

bool means_a_fold(std::string_view line) {
    return line.starts_with("<details") && after(before(line, ">"), "class");
}

/// The empty fold that `line` opens, if it is well formed.
std::optional<Block> fold_opened_by(std::string_view line) {
    const std::string_view tag = before(line, "<summary>");
    const std::string_view rest = after(line, "<summary>").value_or("");
    const std::string_view summary = before(rest, "<");
    const bool is_answer = tag == R"(<details class="answer">)";
    if ((!is_answer && tag != R"(<details class="aside">)") || trimmed(summary).empty() ||
        rest.substr(summary.size()) != "</summary>") {
        return std::nullopt;
    }
    return Block{.kind = is_answer ? Block::Kind::folded_answer : Block::Kind::folded_aside,
                 .text = {{without_entities(trimmed(summary))}}};
}

class FoldGatherer {
public:
    explicit FoldGatherer(std::string file_name) : file_name_(std::move(file_name)) {}

    std::vector<Node> gather(std::vector<Node> nodes) {
        for (Node& node : nodes) {
            if (node.html.empty()) {
                add_block(std::move(node));
                continue;
            }
            for (std::string& line : html_lines(node.html)) {
                add_html(std::move(line));
            }
        }
        if (is_in_fold_) {
            fail(words::fold_unclosed(summary()));
        }
        return std::move(nodes_);
    }

private:
    Node& fold() { return nodes_.back(); }
    std::string summary() { return plain(fold().block.text); }

    void add_block(Node node) {
        if (!is_in_fold_) {
            page_ = node.heading_level == 2 ? plain(node.block.text) : page_;
            nodes_.push_back(std::move(node));
        } else if (node.heading_level > 0) {
            fail(words::fold_unclosed(summary()));
        } else if (node.block.kind == Block::Kind::picture) {
            fail(words::fold_cannot_hold(summary(), node.block.file));
        } else {
            fold().block.folded.push_back(std::move(node.block));
            fold().comments.insert(fold().comments.end(), node.comments.begin(),
                                   node.comments.end());
        }
    }

    void add_html(std::string line) {
        if (is_in_fold_) {
            close_with(line);
        } else if (std::optional<Block> opened = fold_opened_by(line)) {
            nodes_.push_back({.block = std::move(*opened)});
            is_in_fold_ = true;
        } else if (means_a_fold(line)) {
            fail(words::bad_fold(line));
        } else if (!line.empty()) {
            nodes_.push_back({.html = std::move(line)});
        }
    }

    void close_with(std::string_view line) {
        if (line.starts_with("<details")) {
            fail(words::fold_unclosed(summary()));
        }
        if (line != "</details>") {
            fail(words::fold_cannot_hold(summary(), line));
        }
        if (fold().block.folded.empty()) {
            fail(words::fold_empty(summary()));
        }
        is_in_fold_ = false;
    }

    [[noreturn]] void fail(const std::string& cause) const {
        throw UserError(page_.empty() ? words::in_chapter(file_name_, cause)
                                      : words::on_page(file_name_, page_, cause));
    }

    std::string file_name_;
    std::string page_;
    std::vector<Node> nodes_;
    bool is_in_fold_ = false;
};

}  // namespace

std::vector<Node> with_folds(std::vector<Node> nodes, const std::string& file_name) {
    return FoldGatherer(file_name).gather(std::move(nodes));
}

}  // namespace highwater::course::markdown
