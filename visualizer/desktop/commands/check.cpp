#include "visualizer/desktop/checker/check.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <iostream>
#include <thread>
#include <utility>

#include "visualizer/base/shell.hpp"
#include "visualizer/base/storage.hpp"
#include "visualizer/base/user_error.hpp"
#include "visualizer/course/classroom.hpp"
#include "visualizer/desktop/commands/course.hpp"
#include "visualizer/desktop/system/deferred_signals.hpp"
#include "visualizer/desktop/system/system.hpp"
#include "visualizer/printing/page_printer.hpp"
#include "visualizer/text/terminal_words.hpp"

namespace highwater::commands {
namespace {

using namespace std::chrono_literals;
using course::CheckResult;
using course::Verdict;
using text::Style;

/// On a terminal, one line that keeps changing. Elsewhere only the slow part is told.
void show_activity(const course::Activity& activity) {
    if (::isatty(STDERR_FILENO) != 0) {
        std::cerr << fmt::format("\r{:70}\r", text::printable(activity.text));
    } else if (activity.is_slow) {
        std::cerr << activity.text << '\n';
    }
}

/// A run of thousands of writes is not recorded.
bool has_more_than_captions(const trace::Trace& run) {
    return std::ranges::any_of(run.events,
                               [](const trace::Event& event) { return event.channel != 0; });
}

class CheckCommand {
public:
    explicit CheckCommand(const CheckOptions& options)
        : classroom_(course::Classroom::open(desktop::course_file(), options.workspace)),
          lesson_(classroom_.lesson(options.lesson, options.java)),
          of_solution_(options.solution),
          seed_(options.seed),
          file_(of_solution_ ? lesson_.exercise.solution : classroom_.workspace.file_of(lesson_)) {}

    ExitStatus check_once() {
        out_.line(Style::bold, words::lesson_heading(lesson_.number, lesson_.exercise.task));
        out_.line(
            (of_solution_ ? words::file_of_solution : words::file_of_learner)(for_shell(file_)));
        std::cout << std::endl;

        const CheckResult result = check_until_interrupted();
        out_.result(result);
        if (!of_solution_) {
            suggest_next(result);
        }
        std::cout.flush();
        if (result.verdict == Verdict::cannot_check) {
            return ExitStatus::bad_input;
        }
        return result.verdict == Verdict::passed ? ExitStatus::ok : ExitStatus::check_failed;
    }

    /// Polls, because notifications do not come from every kind of mount.
    ExitStatus watch() {
        while (true) {
            const std::string checked = contents().value_or(read_file(lesson_.exercise.starter));
            if (check_once() == ExitStatus::bad_input && !contents()) {
                return ExitStatus::bad_input;
            }
            out_.line();
            out_.line(Style::dim, words::awaiting_save);
            std::cout << std::endl;
            // An editor may remove or empty the file while it saves, so wait for it to settle.
            std::optional<std::string> earlier;
            std::optional<std::string> now;
            do {
                std::this_thread::sleep_for(150ms);
                earlier = std::exchange(now, contents());
            } while (!now || now == checked || now != earlier);
        }
    }

private:
    [[nodiscard]] std::optional<std::string> contents() const {
        try {
            return read_file(file_);
        } catch (const UserError&) {
            return std::nullopt;
        }
    }

    [[nodiscard]] CheckResult check_until_interrupted() const {
        const desktop::DeferredSignals deferred;
        CheckResult result = desktop::until_a_signal([&](const std::stop_token& stop) {
            const course::CheckControl control{
                .stop = stop, .on_activity = show_activity, .seed = seed_};
            const course::Installation& installation = classroom_.installation;
            return of_solution_ ? desktop::check_file(installation, lesson_, file_, {}, control)
                                : use<course::Checker>().check(installation, lesson_,
                                                               classroom_.workspace, control);
        });
        show_activity({});
        return result;
    }

    void suggest(std::string_view purpose, const std::string& arguments) {
        out_.line(fmt::format("{:17}{}", purpose, classroom_.command(arguments)));
    }

    void suggest_next(const CheckResult& result) {
        if (result.verdict == Verdict::cannot_check) {
            return;
        }
        const bool passed = result.verdict == Verdict::passed;
        out_.line();
        if (result.run && !result.run->file.empty() && has_more_than_captions(result.run->trace)) {
            const std::size_t count = result.run->trace.events.size();
            // Only a part of the port has to do just what the solution does. Any other answer may
            // first differ from it in something that is no mistake.
            const std::size_t at = lesson_.exercise.replaces.empty()
                                       ? count
                                       : std::min(result.run->first_difference + 1, count);
            suggest(words::then_watch, "show " + for_shell(result.run->file) +
                                           (passed ? "" : fmt::format(" --at {}", at)));
        }
        if (!passed) {
            if (result.run) {
                suggest(words::then_same_numbers,
                        fmt::format("{} --seed {}", lesson_.arguments_for("check"), result.seed));
            }
            suggest(words::then_hint, lesson_.arguments_for("hint"));
            return;
        }
        suggest(words::then_read_on, fmt::format("show {}", lesson_.number));
        suggest(words::then_read_here, fmt::format("show {} --text", lesson_.number));
        if (const course::Lesson* next = classroom_.lesson_after(lesson_)) {
            suggest(words::then_next_lesson, fmt::format("show {}", next->number));
        } else {
            out_.line(fmt::format("{:17}{}", say(words::then_last), classroom_.closing_page()));
        }
    }

    course::Classroom classroom_;
    course::Lesson lesson_;
    bool of_solution_;
    std::optional<std::uint32_t> seed_;
    std::filesystem::path file_;
    printing::PagePrinter out_{std::cout, desktop::standard_terminal()};
};

}  // namespace

ExitStatus run(const CheckOptions& options) {
    CheckCommand command(options);
    return options.watch ? command.watch() : command.check_once();
}

}  // namespace highwater::commands
