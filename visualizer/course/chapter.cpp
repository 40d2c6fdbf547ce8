#include "visualizer/course/chapter.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "highwater/races/catalogue.hpp"
#include "visualizer/base/strings.hpp"
#include "visualizer/base/user_error.hpp"
#include "visualizer/course/folds.hpp"
#include "visualizer/course/markdown.hpp"
#include "visualizer/text/course_words.hpp"

namespace highwater::course {
namespace {

using markdown::Node;

bool is_right(const Choice& choice) { return plain(choice.explanation).starts_with("Right."); }

class ChapterReader {
public:
    explicit ChapterReader(std::string file_name) : file_name_(std::move(file_name)) {}

    Chapter read(std::vector<Node> nodes) {
        if (nodes.size() < 3 || nodes[0].heading_level != 1 || nodes[1].heading_level != 0 ||
            nodes[2].heading_level != 2) {
            fail(words::bad_chapter_start);
        }
        chapter_.title = plain(nodes[0].block.text);
        chapter_.summary = plain(nodes[1].block.text);
        for (auto node = nodes.begin() + 2; node != nodes.end(); ++node) {
            add(*node);
        }
        finish_page();
        return std::move(chapter_);
    }

private:
    enum class Expecting : std::uint8_t { anything, question, explanation };

    Page& page() { return chapter_.pages.back(); }

    void add(Node& node) {
        if (node.heading_level == 2) {
            begin_page(plain(node.block.text));
        } else if (!node.html.empty()) {
            add_html(node.html);
        } else {
            add_block(std::move(node.block));
        }
        for (const markdown::Comment& comment : node.comments) {
            add_comment(comment);
        }
    }

    void add_comment(const markdown::Comment& comment) {
        if (comment.text.starts_with('=')) {
            page().figures.push_back(figure(comment.last_word, comment.text.substr(1)));
        } else if (!comment.text.starts_with('@')) {
            fail(words::comment_is_no_figure(comment.text));
        } else if (comment.last_word.empty()) {
            fail(words::mark_without_word(comment.text));
        } else {
            marked_parts_.push_back(comment.text.substr(1));
        }
    }

    /// A page stays where the one before it ended, unless it names a stage of its own.
    void begin_page(const std::string& title) {
        Stage stage;
        std::string point;
        if (!chapter_.pages.empty()) {
            finish_page();
            stage = page().stage;
            stage.from = stage.to;
            point = page().point;
        }
        if (std::ranges::find(chapter_.pages, title, &Page::title) != chapter_.pages.end()) {
            fail(words::title_twice(title));
        }
        chapter_.pages.push_back({.id = id_from(title),
                                  .title = title,
                                  .stage = std::move(stage),
                                  .point = std::move(point)});
    }

    void add_block(Block block) {
        // On a Git host this command stands in for the exercise's controls, which know the real
        // one.
        if (block.language == "sh" && !page().blocks.empty() &&
            page().blocks.back().kind == Block::Kind::exercise) {
            return;
        }
        if (block.is_fold() && expecting_ != Expecting::anything) {
            fail(words::fold_in_prediction);
        }
        switch (std::exchange(expecting_, Expecting::anything)) {
            case Expecting::anything: page().blocks.push_back(std::move(block)); break;
            case Expecting::question: set_question(std::move(block.text)); break;
            case Expecting::explanation:
                page().prediction->choices.back().explanation = std::move(block.text);
                break;
        }
    }

    void set_question(Text text) {
        if (text.size() < 2 || text.front().text != "Predict:") {
            fail(words::bad_question);
        }
        text.erase(text.begin());
        text.front().text.erase(0, text.front().text.find_first_not_of(' '));
        page().prediction->question = std::move(text);
    }

    void add_html(std::string_view line) {
        if (line.starts_with("<!--") && line.ends_with("-->")) {
            const std::string_view directive = trimmed(before(*after(line, "<!--"), "-->"));
            obey(before(directive, ":"), trimmed(after(directive, ":").value_or("")));
        } else if (const auto summary = after(line, "><summary>");
                   summary && line.starts_with("<details") && page().prediction) {
            const std::string label = markdown::without_entities(before(*summary, "</summary>"));
            const auto id = after(before(line, "><summary>"), " data-id=\"");
            page().prediction->choices.push_back(
                {id ? checked_id(before(*id, "\"")) : id_from(label), label});
            expecting_ = Expecting::explanation;
        } else if (line != "</details>") {
            fail(words::unknown_html(line));
        }
    }

    void obey(std::string_view directive, std::string_view argument) {
        if (directive == "page") {
            page().id = checked_id(argument);
        } else if (directive == "stage") {
            Stage own = stage(argument);
            own.parts = std::move(page().stage.parts);
            page().stage = std::move(own);
            page().point.clear();
        } else if (directive == "parts") {
            page().stage.parts = parts(argument);
        } else if (directive == "point" && !point_as_written_) {
            point_as_written_ = argument;
        } else if (before(directive, " ") == "predict" && !page().prediction) {
            const auto id = after(directive, " ");
            page().prediction =
                Prediction{.id = id ? checked_id(*id) : page().id, .answer = figure("", argument)};
            page().blocks.push_back({.kind = Block::Kind::prediction});
            expecting_ = Expecting::question;
        } else if (directive == "exercise") {
            page().blocks.push_back({.kind = Block::Kind::exercise});
        } else if (directive == "race") {
            if (races::find(argument) == nullptr) {
                fail(words::unknown_race(argument));
            }
            page().race = argument;
            page().blocks.push_back({.kind = Block::Kind::race});
        } else if (directive == "solution") {
            page().shows_solution = true;
        } else {
            fail(words::unknown_directive(directive));
        }
    }

    /// "RUN [beside RUN] from MOMENT to MOMENT", or "RUN [beside RUN] at MOMENT".
    Stage stage(std::string_view text) {
        const std::string run(before(text, " "));
        const std::string beside(before(after(text, " beside ").value_or(""), " "));
        if (const auto moment = after(text, " at ")) {
            return {run, std::string(*moment), std::string(*moment), beside};
        }
        const auto from = after(text, " from ");
        const auto to = after(text, " to ");
        if (!from || !to) {
            fail(words::bad_stage);
        }
        return {run, std::string(before(*from, " to ")), std::string(*to), beside};
    }

    text::Part part(std::string_view name) {
        const auto found = text::part_called(name);
        if (!found) {
            std::string known;
            for (const text::PartName& each : text::part_names) {
                known.append(known.empty() ? "" : ", ").append(each.id);
            }
            fail(words::unknown_part(name, known));
        }
        return *found;
    }

    text::Parts parts(std::string_view names) {
        text::Parts named;
        for (const std::string_view name : split(names, ' ')) {
            if (!name.empty()) {
                named.insert(part(name));
            }
        }
        return named;
    }

    /// Each "{1,292 = pending}" in the sentence is a figure, and shows as "1,292".
    void set_point(std::string_view sentence) {
        page().point = before(sentence, "{");
        while (const auto rest = after(sentence, "{")) {
            const std::string_view braced = before(*rest, "}");
            const auto quantity = after(braced, " = ");
            if (!quantity || braced == *rest) {
                fail(words::bad_figure_in_point(braced));
            }
            const std::string quoted(trimmed(before(braced, " = ")));
            page().figures.push_back(figure(quoted, trimmed(*quantity)));
            sentence = rest->substr(braced.size() + 1);
            page().point.append(quoted).append(before(sentence, "{"));
        }
    }

    /// "QUANTITY [at MOMENT] [in RUN]". By default it is read where the page ends.
    Figure figure(std::string quoted, std::string_view text) {
        const auto run = after(text, " in ");
        text = before(text, " in ");
        const std::string_view usual_moment = run ? std::string_view("end") : page().stage.to;
        return {.quoted = std::move(quoted),
                .quantity = std::string(trimmed(before(text, " at "))),
                .run = std::string(run.value_or(page().stage.run)),
                .moment = std::string(after(text, " at ").value_or(usual_moment))};
    }

    void finish_page() {
        if (page().stage.run.empty()) {
            fail(words::no_first_stage);
        }
        if (const auto sentence = std::exchange(point_as_written_, std::nullopt)) {
            set_point(*sentence);
        }
        for (const std::string& name : std::exchange(marked_parts_, {})) {
            if (!page().stage.parts.contains(part(trimmed(name)))) {
                fail(words::marked_part_missing(trimmed(name)));
            }
            page().marked_parts.insert(part(trimmed(name)));
        }
        claim(page_ids_, page().id);
        if (!page().race.empty()) {
            claim(answer_ids_, page().id);
        }
        if (page().prediction) {
            finish_prediction(*page().prediction);
        }
    }

    void finish_prediction(Prediction& prediction) {
        const auto& choices = prediction.choices;
        claim(answer_ids_, prediction.id);
        std::set<std::string> choice_ids;
        for (const Choice& choice : choices) {
            claim(choice_ids, choice.id);
        }
        const auto is_unexplained = [](const Choice& choice) { return choice.explanation.empty(); };
        if (choices.size() < 2 || std::ranges::any_of(choices, is_unexplained) ||
            std::ranges::count_if(choices, is_right) != 1) {
            fail(words::bad_choices);
        }
        const auto right = std::ranges::find_if(choices, is_right);
        prediction.right = static_cast<std::size_t>(right - choices.begin());
        prediction.answer.quoted = right->label;
    }

    std::string checked_id(std::string_view id) {
        if (id.empty() || id_from(id) != id) {
            fail(words::not_an_id(id));
        }
        return std::string(id);
    }

    void claim(std::set<std::string>& taken, const std::string& id) {
        if (!taken.insert(id).second) {
            fail(words::id_taken(id));
        }
    }

    [[noreturn]] void fail(const std::string& cause) {
        throw UserError(chapter_.pages.empty() ? words::in_chapter(file_name_, cause)
                                               : words::on_page(file_name_, page().title, cause));
    }

    std::string file_name_;
    Chapter chapter_;
    std::set<std::string> page_ids_;
    std::set<std::string> answer_ids_;
    Expecting expecting_ = Expecting::anything;
    // These wait for the page's end, by when its stage and its parts are known.
    std::optional<std::string> point_as_written_;
    std::vector<std::string> marked_parts_;
};

}  // namespace

std::string id_from(std::string_view wording) {
    std::string id;
    bool is_new_word = false;
    for (const char letter : wording) {
        const char lower =
            letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
        const bool is_kept =
            (lower >= 'a' && lower <= 'z') || (lower >= '0' && lower <= '9') || (lower & 0x80) != 0;
        if (is_kept) {
            id.append(is_new_word && !id.empty() ? 1 : 0, '-').push_back(lower);
        }
        is_new_word = !is_kept;
    }
    return id;
}

Chapter parse_chapter(std::string_view markdown, const std::string& file_name) {
    return ChapterReader(file_name).read(
        markdown::with_folds(markdown::parse(markdown), file_name));
}

std::vector<Hint> parse_hints(std::string_view markdown, const std::string& file_name) {
    std::vector<Hint> hints;
    for (Node& node : markdown::parse(markdown)) {
        if (node.heading_level == 2) {
            hints.emplace_back();
        } else if (!hints.empty()) {
            hints.back().blocks.push_back(std::move(node.block));
        }
    }
    if (hints.empty()) {
        throw UserError(words::no_hints(file_name));
    }
    return hints;
}

}  // namespace highwater::course
