#include "visualizer/desktop/commands/incident.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <iostream>
#include <utility>

#include "visualizer/base/shell.hpp"
#include "visualizer/base/storage.hpp"
#include "visualizer/base/user_error.hpp"
#include "visualizer/course/faults.hpp"
#include "visualizer/desktop/checker/java_exercise.hpp"
#include "visualizer/desktop/system/deferred_signals.hpp"
#include "visualizer/desktop/system/system.hpp"
#include "visualizer/printing/page_printer.hpp"
#include "visualizer/text/check_words.hpp"
#include "visualizer/text/incident_words.hpp"
#include "visualizer/text/terminal_words.hpp"

namespace highwater::commands {
namespace {

using namespace std::chrono_literals;
using text::Style;

const course::Lesson& lesson_with_faults(const course::Classroom& classroom) {
    const auto found = std::ranges::find_if(
        classroom.lessons, [](const course::Lesson& each) { return has_faults(each.exercise); });
    if (found == classroom.lessons.end()) {
        throw UserError(words::no_incident);
    }
    return *found;
}

class IncidentCommand {
public:
    explicit IncidentCommand(const IncidentOptions& options)
        : classroom_(course::Classroom::open(desktop::course_file(), options.workspace)),
          lesson_(lesson_with_faults(classroom_)),
          file_(classroom_.workspace.file_of(lesson_)),
          length_(std::lround(options.seconds)) {}

    void prepare_file(std::optional<std::uint32_t> wanted_seed) {
        const course::Workspace& workspace = classroom_.workspace;
        const std::uint32_t old_seed = seed_in(workspace, lesson_);
        const std::uint32_t seed = wanted_seed.value_or(old_seed);
        const bool had_file = highwater::status_of(file_).exists();
        const auto backup = seed != old_seed ? change_seed(workspace, lesson_, seed) : std::nullopt;
        const course::WorkingCopy copy = workspace.prepare(lesson_, classroom_.installation);

        out_.line(Style::bold,
                  words::incident_heading(lesson_.number, lesson_.chapter.title, seed));
        out_.line(words::file_of_learner(for_shell(file_)));
        if (!had_file) {
            out_.wrap(words::open_in_ide(for_shell(workspace.java_project())));
        } else if (seed != old_seed) {
            out_.line(words::seed_changed(seed));
        }
        if (backup) {
            out_.line(words::work_kept(for_shell(*backup)));
        }
        if (copy.newer_starter) {
            out_.wrap(words::starter_changed(copy.newer_starter->string()));
        }
        std::cout << std::endl;
    }

    ExitStatus serve_until_interrupted() {
        const desktop::DeferredSignals deferred;
        return desktop::until_a_signal([&](const std::stop_token& stop) { return serve(stop); });
    }

private:
    ExitStatus serve(const std::stop_token& stop) {
        const course::CheckControl control{.stop = stop};
        const auto missing =
            desktop::JavaExercise(classroom_.installation, lesson_, control).prepare();
        if (missing && !stop.stop_requested()) {
            throw UserError(missing->message + "\n" + missing->details);
        }
        out_.line(Style::dim, words::starting_service);
        std::cout.flush();
        const desktop::Outcome outcome = desktop::run(jvm(), stop);
        if (outcome.succeeded()) {
            return ExitStatus::ok;
        }
        const bool has_said_why = outcome.ending == desktop::Ending::exited && outcome.code == 1;
        if (!has_said_why && !stop.stop_requested()) {
            // A JVM that catches a signal exits with 128 and its number.
            const bool is_signalled =
                outcome.ending == desktop::Ending::signalled || outcome.code > 128;
            out_.wrap(Style::red, is_signalled ? words::service_was_stopped : words::service_died);
        }
        return ExitStatus::check_failed;
    }

    /// lessons/harness/java/highwater/check/Launch.java is the other end.
    [[nodiscard]] desktop::Command jvm() {
        const course::Installation& installation = classroom_.installation;
        desktop::Command command{.environment = {"LC_ALL=C.UTF-8"},
                                 .wall_time = length_ + 2min,
                                 .on_output = [this](std::string_view output) { pass_on(output); }};
        const auto add = [&command](std::initializer_list<std::string> more) {
            command.arguments.insert(command.arguments.end(), more);
        };
        // A JVM would remark on these even if they were empty, and on each visit of the agent.
        add({"env", "-uJAVA_TOOL_OPTIONS", "-uJDK_JAVA_OPTIONS", "-u_JAVA_OPTIONS"});
        add({installation.java, "-XX:-PrintWarnings", "-XX:TieredStopAtLevel=1",
             "-XX:+UseSerialGC"});
        add({"-Xmx256m", "-XX:MaxDirectMemorySize=512m", "-XX:+ExitOnOutOfMemoryError"});
        add({"-Dio.netty.leakDetectionLevel=disabled", "-Dio.netty.machineId=02:00:00:00:00:01"});
        add({"-cp", installation.kit / "highwater-harness.jar", "highwater.check.Launch"});
        add({lesson_.folder, file_, fmt::format("lesson{}.OnCall", lesson_.number)});
        add({std::to_string(length_.count()), program_for_shell(),
             classroom_.command(lesson_.arguments_for("check"))});
        return command;
    }

    /// Line by line, since a read may end in the middle of a character.
    void pass_on(std::string_view output) {
        for (const char letter : output) {
            if (letter != '\n') {
                line_ += letter;
            }
            if (letter == '\n' || line_.size() == desktop::max_output_bytes) {
                out_.line(std::exchange(line_, {}));
            }
        }
        std::cout.flush();
    }

    course::Classroom classroom_;
    const course::Lesson& lesson_;
    std::filesystem::path file_;
    std::chrono::seconds length_;
    std::string line_;
    printing::PagePrinter out_{std::cout, desktop::standard_terminal()};
};

}  // namespace

ExitStatus run(const IncidentOptions& options) {
    IncidentCommand command(options);
    command.prepare_file(options.seed);
    return command.serve_until_interrupted();
}

}  // namespace highwater::commands
