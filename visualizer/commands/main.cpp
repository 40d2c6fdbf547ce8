// The command line. Each command is a struct of options and a run() in a file of its own; only this
// file knows the argument parser.
#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <functional>
#include <iostream>
#include <limits>
#include <memory>
#include <new>
#include <sstream>
#include <stdexcept>
#include <string>

#include "visualizer/commands/course.hpp"
#include "visualizer/commands/exit_status.hpp"
#include "visualizer/commands/explore.hpp"
#include "visualizer/commands/live.hpp"
#include "visualizer/commands/scenario_commands.hpp"
#include "visualizer/commands/show.hpp"
#include "visualizer/commands/typed_values.hpp"
#include "visualizer/playback/loading.hpp"
#include "visualizer/playback/saving.hpp"
#include "visualizer/text/terminal.hpp"

namespace highwater::commands {
namespace {

class CommandLine {
public:
    CommandLine() {
        app_.set_version_flag("--version", "highwater " HIGHWATER_VERSION);
        app_.require_subcommand(0, 1);
    }

    /// Adds a command that calls `run(options)`. The caller binds flags to the options.
    template <typename Options>
    std::pair<CLI::App&, Options&> add(const std::string& name, const std::string& summary) {
        const auto options = std::make_shared<Options>();
        CLI::App* command = app_.add_subcommand(name, summary);
        command->callback([this, options] { chosen_ = [options] { return run(*options); }; });
        return {*command, *options};
    }

    ExitStatus execute(int argc, char** argv) {
        try {
            app_.parse(argc, argv);
        } catch (const CLI::ParseError& error) {
            std::ostringstream complaint;  // It quotes the arguments.
            const int status = app_.exit(error, std::cout, complaint);
            std::cerr << text::printable(complaint.view());
            return status == 0 ? ExitStatus::ok : ExitStatus::bad_input;
        }
        return chosen_();
    }

private:
    CLI::App app_{"Learn how Netty writes, by watching a faithful port of it run.", "highwater"};
    std::function<ExitStatus()> chosen_ = [] { return run(ShowOptions{}); };
};

/// Rewrites an option's value before it is checked and converted.
CLI::Validator cleaned_by(std::string (*clean)(const std::string&)) {
    const auto rewrite = [clean](std::string& value) -> std::string {
        try {
            value = clean(value);
            return "";
        } catch (const std::runtime_error& error) {
            return error.what();
        }
    };
    return {rewrite, ""};
}

/// A bad name is refused before any work is done.
CLI::Option* add_output(CLI::App& command, const char* flags, std::string& file, const char* help) {
    return command.add_option(flags, file, help)
        ->type_name("OUT")
        ->check(cleaned_by([](const std::string& name) {
            playback::check_output(name);
            return name;
        }));
}

template <typename Count>
CLI::Option* add_count(CLI::App& command, const char* flag, Count& count, const char* help) {
    return command.add_option(flag, count, help)->transform(cleaned_by(clean_count));
}

void add_release_option(CLI::App& command, std::string& netty) {
    command
        .add_option("--netty", netty,
                    "Follow the model nearest to this Netty version, whatever the scenario says")
        ->transform(cleaned_by(clean_release))
        ->check(CLI::IsMember(playback::release_names()));
}

void add_transcript(CommandLine& line) {
    auto [command, options] =
        line.add<TranscriptOptions>("transcript", "Play a scenario and print what can be observed");
    command.add_option("FILE", options.file, "A scenario; - for standard input")->required();
    add_release_option(command, options.netty);
}

void add_record(CommandLine& line) {
    auto [command, options] =
        line.add<RecordOptions>("record", "Save a scenario's trace, or export a run");
    command.add_option("FILE", options.file, "A scenario or a trace; - for standard input")
        ->required();
    command.add_option("--format", options.format, "chrome is for Perfetto")
        ->check(CLI::IsMember({"hwtrace", "chrome"}))
        ->capture_default_str();
    add_output(command, "-o,--output", options.output,
               "The trace to write, such as run.hwtrace or run.hwtrace.gz")
        ->required();
    add_release_option(command, options.netty);
}

void add_explore(CommandLine& line) {
    auto [command, options] =
        line.add<ExploreOptions>("explore", "Search the thread schedules of a program for a race");
    command.add_option("NAME", options.name, "The program; without one, they are listed");
    auto* bound = command
                      .add_option("--bound", options.bound,
                                  "Try all schedules with at most this many preemptions")
                      ->check(CLI::Range(0, 100))
                      ->capture_default_str();
    auto* seed = add_count(command, "--seed", options.seed, "Draw schedules at random instead")
                     ->excludes(bound);
    auto* schedules = add_count(command, "--schedules", options.schedules,
                                "Stop after this many: 1,000,000, or 10,000 at random")
                          ->check(CLI::Range(1, 100'000'000));
    auto* replay = command.add_option("--replay", options.replay, "Run only this schedule")
                       ->type_name("SCHEDULE")
                       ->excludes(bound, seed, schedules);
    command
        .add_flag("--stop", options.stop, "Stop where the schedule ends, and say who can go next")
        ->needs(replay);
    add_output(command, "-o,--output", options.output,
               "Save the trace of the schedule that is reported");
    command.add_option("--workspace", options.workspace, "Passed on to the commands it suggests")
        ->type_name("DIR");
    add_release_option(command, options.netty);
}

template <typename Options>
std::pair<CLI::App&, Options&> add_course_command(CommandLine& line, const std::string& name,
                                                  const std::string& summary) {
    auto [command, options] = line.add<Options>(name, summary);
    command.add_option("--workspace", options.workspace, "The folder for your files and progress")
        ->type_name("DIR")
        ->capture_default_str();
    return {command, options};
}

template <typename Options>
void add_lesson_command(CommandLine& line, const std::string& name, const std::string& summary) {
    auto [command, options] = add_course_command<Options>(line, name, summary);
    command.add_option("LESSON", options.lesson, "Its number")->required();
}

void add_show(CommandLine& line) {
    auto [command, options] =
        add_course_command<ShowOptions>(line, "show", "Open a lesson, a scenario or a trace");
    command.add_option(
        "WHAT", options.what,
        "A lesson's number, a file or a program; by default the first unfinished lesson");
    add_release_option(command, options.netty);
    command.add_option("--replay", options.replay, "The schedule for a program that explore lists")
        ->type_name("SCHEDULE");
    auto* text = command.add_flag("--text", options.text, "Narrate it in the terminal");
    const auto count = CLI::Range(0, std::numeric_limits<int>::max()).description("");
    add_count(command, "--page", options.page, "The page of the lesson")
        ->check(count)
        ->excludes(text);
    auto* png = add_output(command, "--png", options.png, "Render a picture, with no display")
                    ->excludes(text);
    add_count(command, "--at", options.at, "Open it just after this event")
        ->check(count)
        ->excludes(text);
    add_count(command, "--until", options.until, "Animate the picture up to this event")
        ->check(count)
        ->needs(png);
    command.add_option("--size", options.size, "In pixels")
        ->type_name("WxH")
        ->capture_default_str()
        ->needs(png);
    command.add_flag("--stage-only", options.stage_only, "Leave out the panes around the stage")
        ->needs(png);
    command.add_flag("--light", options.light, "Use the light theme")->needs(png);
}

void add_live(CommandLine& line) {
    const auto added =
        line.add<LiveOptions>("live", "Run a producer and a slow reader over real TCP on loopback");
    CLI::App& command = added.first;
    LiveOptions& options = added.second;
    live::Settings& settings = options.settings;
    const auto add_bytes = [&command](const char* name, auto& value, const char* help) {
        return command.add_option(name, value, help)
            ->transform(cleaned_by(clean_size))
            ->type_name("BYTES")
            ->capture_default_str();
    };
    command.footer("BYTES may be written 65536, 64k, 64KB, 1.5M or 64*1024. A k is 1,024.");
    add_bytes("--message-size", settings.message_size, "Of each write");
    add_bytes("--write-rate", settings.write_rate,
              "What the producer offers each second; 24k in the window")
        ->each([&options](const std::string&) { options.has_write_rate = true; });
    add_bytes("--read-rate", settings.read_rate, "What the reader takes each second; 0 stalls it");
    add_bytes("--low-mark", settings.water_marks.low, "Below it the channel is writable again");
    add_bytes("--high-mark", settings.water_marks.high, "Above it the channel is unwritable");
    add_bytes("--sndbuf", settings.send_buffer_size, "SO_SNDBUF");
    command.add_flag("--on-loop", settings.on_loop, "Write from the event loop's own thread");
    command.add_flag_callback(
        "--ignore-writability", [&settings] { settings.respect_writability = false; },
        "Go on writing while the channel is unwritable");
    add_bytes("--memory-cap", options.memory_cap, "The pending bytes at which the producer stops");
    command.add_flag("--text", options.text, "Print it in the terminal, and open no window");
    const auto implies_text = [&options](const std::string&) { options.text = true; };
    command
        .add_option("--seconds", options.seconds,
                    "Stop after this long, as in 5 or 500ms; implies --text")
        ->transform(cleaned_by(clean_seconds))
        ->each(implies_text)
        ->capture_default_str();
    add_output(command, "-o,--output", options.output,
               "Save the trace in this file; implies --text")
        ->each(implies_text);
}

void add_course(CommandLine& line) {
    add_course_command<LessonsOptions>(line, "lessons", "List the lessons and your progress");
    auto [command, options] =
        add_course_command<CheckOptions>(line, "check", "Test your answer to an exercise");
    command.add_option("LESSON", options.lesson, "Its number; by default the first unfinished");
    command.add_flag("--watch", options.watch, "Check again whenever the file is saved");
    command.add_flag("--solution", options.solution, "Check the solution instead of your file");
    add_count(command, "--seed", options.seed,
              "Test with the sizes and counts of this seed, as a failed check names it")
        ->type_name("N");
    add_lesson_command<HintOptions>(line, "hint", "Give the next of an exercise's three hints");
    add_lesson_command<SolutionOptions>(line, "solution", "Print an exercise's solution");
    add_lesson_command<ResetOptions>(line, "reset", "Start a lesson afresh, and keep a backup");
}

/// The port would take std::bad_alloc for a write that failed, and play on to a different result.
[[noreturn]] void end_for_lack_of_memory() {
    std::fputs("There is not enough memory for this run.\n", stderr);
    std::_Exit(static_cast<int>(ExitStatus::bad_input));
}

void finish_output() {
    if (!std::cout.flush() || std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
        throw std::runtime_error("The output could not all be written. Is the disk full?");
    }
}

}  // namespace
}  // namespace highwater::commands

int main(int argc, char** argv) {
    using namespace highwater::commands;
    std::set_new_handler(end_for_lack_of_memory);
    try {
        CommandLine line;
        add_show(line);
        add_course(line);
        add_transcript(line);
        add_record(line);
        add_live(line);
        add_explore(line);
        const ExitStatus status = line.execute(argc, argv);
        finish_output();
        return static_cast<int>(status);
    } catch (const std::exception& error) {
        std::cerr << highwater::text::printable(error.what()) << '\n';
        return static_cast<int>(ExitStatus::bad_input);
    }
}
