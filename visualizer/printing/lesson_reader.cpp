#include "visualizer/printing/lesson_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <istream>
#include <map>
#include <optional>

#include "visualizer/base/shell.hpp"
#include "visualizer/base/strings.hpp"
#include "visualizer/base/user_error.hpp"
#include "visualizer/course/faults.hpp"
#include "visualizer/course/moment.hpp"
#include "visualizer/printing/stage_text.hpp"
#include "visualizer/text/incident_words.hpp"
#include "visualizer/text/page_words.hpp"
#include "visualizer/text/race_words.hpp"
#include "visualizer/text/terminal_words.hpp"

namespace highwater::printing {
namespace {

using text::Style;

char letter_of(std::size_t choice) { return static_cast<char>('a' + choice); }

using Place = std::vector<text::Block>::const_iterator;

/// Where the questions with folded answers begin, with the line in bold that may introduce them.
Place place_of_questions(const std::vector<text::Block>& blocks) {
    auto place = std::ranges::find(blocks, text::Block::Kind::folded_answer, &text::Block::kind);
    if (place == blocks.end() || place == blocks.begin()) {
        return place;
    }
    --place;
    const auto is_bold = [](const text::Text& line) { return line.size() == 1 && line[0].strong; };
    return place != blocks.begin() && is_bold((place - 1)->text) ? place - 1 : place;
}

/// A run is told within the prediction, or where the picture would be, or else at the page's end,
/// but before what the reader is asked to do about it. After a fold it would seem a part of that.
Place place_of_run(const course::Page& page) {
    using enum text::Block::Kind;
    if (page.prediction) {
        return std::ranges::find(page.blocks, prediction, &text::Block::kind);
    }
    return std::find_if(page.blocks.begin(), place_of_questions(page.blocks),
                        [](const text::Block& block) {
                            return block.kind == picture || block.kind == exercise ||
                                   block.kind == race || block.kind == folded_aside;
                        });
}

class LessonReader {
public:
    LessonReader(const course::Classroom& classroom, const course::Lesson& lesson, PagePrinter out,
                 std::istream* keyboard)
        : classroom_(classroom), lesson_(lesson), out_(out), keyboard_(keyboard) {}

    void read() {
        out_.wrap(Style::bold, words::lesson_heading(lesson_.number, lesson_.chapter.title));
        out_.wrap(lesson_.chapter.summary);
        out_.wrap(Style::dim, words::how_runs_are_told);
        out_.line();
        const std::vector<course::Page>& pages = lesson_.chapter.pages;
        for (std::size_t index = first_page(); index < pages.size();) {
            out_.wrap(Style::yellow,
                      words::page_heading(pages[index].title, index + 1, pages.size()));
            out_.line();
            note([&](course::LessonProgress& progress) { progress.page = pages[index].id; });
            print_page(pages[index]);
            index = turn_from(index);
            if (has_left_) {
                return;
            }
        }
        if (!progress().passed) {
            offer("check", [](const std::string& line) { return words::to_finish(line); });
        } else if (const course::Lesson* next = classroom_.lesson_after(lesson_)) {
            out_.line(words::to_next_lesson(command("show", *next) + " --text"));
        } else {
            out_.line(words::last_read(classroom_.closing_page()));
        }
    }

private:
    /// Read afresh, since the reader may be checking the exercise in another terminal.
    [[nodiscard]] course::LessonProgress progress() const {
        return classroom_.workspace.load_progress().progress.of(lesson_);
    }

    /// The command in the learner's language or, until there is one, in each.
    void offer(std::string_view verb, const std::function<std::string(const std::string&)>& line) {
        const bool has_chosen_java = classroom_.workspace.load_progress().progress.language_for(
                                         lesson_) == course::Language::java;
        if (lesson_.twin && progress().language != course::Language::cpp) {
            out_.line(
                line(classroom_.command(lesson_.in(course::Language::java).arguments_for(verb))));
        }
        if (!lesson_.twin || !has_chosen_java) {
            out_.line(line(command(verb, lesson_)));
        }
    }

    [[nodiscard]] std::string command(std::string_view verb, const course::Lesson& lesson) const {
        return classroom_.command(fmt::format("{} {}", verb, lesson.number));
    }

    void note(const std::function<void(course::LessonProgress&)>& change) {
        try {
            if (keyboard_ != nullptr && can_save_) {
                classroom_.workspace.update_progress(lesson_, change);
            }
        } catch (const UserError& error) {
            can_save_ = false;
            out_.line(Style::yellow, words::progress_unsaveable(error.what()));
        }
    }

    /// The reader's answer, in lower case. "q" and the end of input mean leaving.
    std::string ask(std::string_view prompt) {
        out_.fields(Style::dim, prompt);
        std::string typed;
        const bool has_input = static_cast<bool>(std::getline(*keyboard_, typed));
        std::string answer(trimmed(typed));
        std::ranges::transform(answer, answer.begin(),
                               [](unsigned char letter) { return std::tolower(letter); });
        has_left_ = !has_input || answer == "q" || answer == "quit";
        return answer;
    }

    std::size_t first_page() {
        const std::vector<course::Page>& pages = lesson_.chapter.pages;
        const auto found = std::ranges::find(pages, progress().page, &course::Page::id);
        if (keyboard_ == nullptr || found == pages.end()) {
            return 0;
        }
        return static_cast<std::size_t>(found - pages.begin());
    }

    std::size_t turn_from(std::size_t index) {
        const std::size_t count = lesson_.chapter.pages.size();
        if (keyboard_ == nullptr || has_left_) {
            return index + 1;
        }
        while (true) {
            const std::string answer =
                ask((index + 1 < count ? words::page_prompt : words::last_page_prompt)(count));
            if (has_left_ || answer.empty()) {
                return index + 1;
            }
            if (answer == "b") {
                return std::max<std::size_t>(index, 1) - 1;
            }
            if (const auto number = leading_number(answer); number >= 1U && number <= count) {
                return *number - 1;
            }
        }
    }

    void print_page(const course::Page& page) {
        if (page.shows_solution && !progress().may_see_solution()) {
            out_.wrap(words::page_is_spoiler);
            offer("solution", [](const std::string& line) { return "    " + line; });
            out_.line();
            return;
        }
        const auto& blocks = page.blocks;
        const auto run_place = place_of_run(page);
        for (auto block = blocks.begin(); block != blocks.end() && !has_left_; ++block) {
            if (block == run_place && !page.prediction) {
                play(page);
            }
            if (block->kind == text::Block::Kind::prediction) {
                print_prediction(page);
            } else if (block->kind == text::Block::Kind::exercise) {
                print_exercise();
            } else if (block->kind == text::Block::Kind::race) {
                print_race(page.race);
            } else if (!block->is_fold() || wants_to_see(*block)) {
                out_.block(*block);
            }
        }
        if (run_place == blocks.end()) {
            play(page);
        }
    }

    /// In a file or a pipe nobody can ask, so every fold comes open.
    bool wants_to_see(const text::Block& fold) {
        if (keyboard_ == nullptr) {
            return true;
        }
        const std::string prompt = fold.kind == text::Block::Kind::folded_answer
                                       ? std::string(words::folded_answer_prompt)
                                       : words::folded_aside_prompt(text::plain(fold.text));
        std::string answer = ask(prompt);
        while (!has_left_ && !answer.empty() && answer != "s") {
            answer = ask(prompt);
        }
        return answer == "s";
    }

    void play(const course::Page& page) {
        if (page.stage.from != page.stage.to) {
            tell(page.stage);
        }
        // A point that a page inherits has been made already.
        const bool is_first = &page == &lesson_.chapter.pages.front();
        if (!page.point.empty() && (is_first || (&page - 1)->point != page.point)) {
            out_.wrap(Style::bold, page.point, words::point_marker);
            out_.line();
        }
    }

    void tell(const course::Stage& stage) {
        const trace::Trace run = record_run(lesson_, stage.run);
        const course::EventRange range{course::locate(stage.from, run),
                                       course::locate(stage.to, run)};
        if (stage.beside.empty()) {
            print_stage(out_, run, range);
            return;
        }
        const trace::Trace other = record_run(lesson_, stage.beside);
        print_both(out_, run, range, other,
                   {course::locate(stage.from, other), course::locate(stage.to, other)});
    }

    void print_prediction(const course::Page& page) {
        const course::Prediction& prediction = *page.prediction;
        const std::vector<course::Choice>& choices = prediction.choices;
        out_.line(Style::bold, words::predict_heading);
        out_.wrap(prediction.question);
        for (std::size_t index = 0; index < choices.size(); ++index) {
            out_.wrap(choices[index].label, fmt::format("  {}) ", letter_of(index)));
        }
        out_.line();

        const auto chosen = keyboard_ != nullptr ? choose(choices) : std::nullopt;
        if (has_left_) {
            return;
        }
        if (chosen) {
            note([&](auto& progress) { progress.answers[prediction.id] = choices[*chosen].id; });
        }
        play(page);
        for (std::size_t index = 0; index < choices.size(); ++index) {
            if (!chosen || index == chosen || index == prediction.right) {
                out_.wrap(
                    index == prediction.right ? Style::green : Style::red,
                    index == chosen ? words::chosen(choices[index].label) : choices[index].label,
                    fmt::format("  {}) ", letter_of(index)));
                out_.wrap(choices[index].explanation, "     ");
            }
        }
        out_.line();
    }

    std::optional<std::size_t> choose(const std::vector<course::Choice>& choices) {
        while (!has_left_) {
            const std::string answer =
                ask(words::answer_prompt(std::string{letter_of(choices.size() - 1)}));
            for (std::size_t index = 0; index < choices.size(); ++index) {
                if (before(answer, ")") == std::string(1, letter_of(index)) ||
                    answer == choices[index].label) {
                    return index;
                }
            }
        }
        return std::nullopt;
    }

    void print_race(const std::string& race) {
        out_.line(Style::bold, words::play_scheduler);
        out_.wrap(words::how_to_play_cues);
        out_.line("    " +
                  classroom_.command(fmt::format(
                      R"(explore {} --stop --replay '{{"worker", "queues a task"}}')", race)));
        out_.line();
    }

    void print_exercise() {
        out_.wrap(Style::bold, words::exercise_heading(lesson_.exercise.task));
        if (has_faults(lesson_.exercise)) {
            out_.line(words::exercise_incident(classroom_.command("incident")));
        }
        for (const course::Language language : {course::Language::java, course::Language::cpp}) {
            if (!lesson_.offers(language)) {
                continue;
            }
            if (lesson_.twin) {
                out_.wrap(language == course::Language::java ? words::exercise_in_java
                                                             : words::exercise_in_cpp);
            }
            const course::Lesson lesson = lesson_.in(language);
            out_.line(words::exercise_file(for_shell(classroom_.workspace.file_of(lesson))));
            out_.line(words::exercise_check(classroom_.command(lesson.arguments_for("check"))));
            out_.line(words::exercise_hint(classroom_.command(lesson.arguments_for("hint"))));
        }
        out_.wrap(has_faults(lesson_.exercise) ? words::incident_makes_file
                                               : words::first_check_makes_file,
                  "  ");
        out_.line();
    }

    const course::Classroom& classroom_;
    const course::Lesson& lesson_;
    PagePrinter out_;
    std::istream* keyboard_;
    bool has_left_ = false;
    bool can_save_ = true;
};

}  // namespace

void read_lesson(const course::Classroom& classroom, const course::Lesson& lesson, PagePrinter out,
                 std::istream* keyboard) {
    LessonReader(classroom, lesson, out, keyboard).read();
}

}  // namespace highwater::printing
