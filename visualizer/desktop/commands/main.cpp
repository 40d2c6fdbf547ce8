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
#include <set>
#include <sstream>
#include <stdexcept>
#include <string>

#include "visualizer/desktop/checker/check.hpp"
#include "visualizer/desktop/commands/agent.hpp"
#include "visualizer/desktop/commands/course.hpp"
#include "visualizer/desktop/commands/diagnose.hpp"
#include "visualizer/desktop/commands/exit_status.hpp"
#include "visualizer/desktop/commands/explore.hpp"
#include "visualizer/desktop/commands/incident.hpp"
#include "visualizer/desktop/commands/live.hpp"
#include "visualizer/desktop/commands/scenario_commands.hpp"
#include "visualizer/desktop/commands/show.hpp"
#include "visualizer/desktop/commands/typed_values.hpp"
#include "visualizer/desktop/system/system.hpp"
#include "visualizer/playback/loading.hpp"
#include "visualizer/playback/saving.hpp"
#include "visualizer/text/help_words.hpp"
#include "visualizer/text/parts.hpp"
#include "visualizer/text/terminal.hpp"
#include "visualizer/text/terminal_words.hpp"

namespace highwater::commands {
namespace {

namespace help = words::help;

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
    CLI::App app_{help::program, "highwater"};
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
CLI::Option* add_output(CLI::App& command, const char* flags, std::string& file,
                        const std::string& about) {
    return command.add_option(flags, file, about)
        ->type_name("OUT")
        ->check(cleaned_by([](const std::string& name) {
            playback::check_output(name);
            return name;
        }));
}

template <typename Count>
CLI::Option* add_count(CLI::App& command, const char* flag, Count& count,
                       const std::string& about) {
    return command.add_option(flag, count, about)->transform(cleaned_by(clean_count));
}

void add_release_option(CLI::App& command, std::string& netty) {
    command.add_option("--netty", netty, help::netty)
        ->transform(cleaned_by(clean_release))
        ->check(CLI::IsMember(playback::release_names()));
}

void add_transcript(CommandLine& line) {
    auto [command, options] = line.add<TranscriptOptions>("transcript", help::transcript);
    command.add_option("FILE", options.file, help::scenario_file)->required();
    add_release_option(command, options.netty);
}

void add_source(CLI::App& command, Source& source, const std::string& about_seconds) {
    command.add_option("FILE", source.name, help::source)->required();
    add_release_option(command, source.netty);
    command.add_option("--seconds", source.visit.seconds, about_seconds)
        ->transform(cleaned_by(clean_seconds))
        ->check(CLI::Range(0.01, 60.0).description(""));
}

void add_record(CommandLine& line) {
    auto [command, options] = line.add<RecordOptions>("record", help::record);
    add_source(command, options.source, help::record_seconds);
    command.add_option("--format", options.format, help::format)
        ->check(CLI::IsMember({"hwtrace", "chrome"}))
        ->capture_default_str();
    add_output(command, "-o,--output", options.output, help::record_output)->required();
    command.add_option("--channel", options.source.visit.channels, help::channel)
        ->type_name("ADDRESS")
        ->delimiter(',')
        ->allow_extra_args(false);
}

void add_diagnose(CommandLine& line) {
    auto [command, options] = line.add<DiagnoseOptions>("diagnose", help::diagnose);
    add_source(command, options.source, help::sample_seconds);
    command.add_option("--format", options.format, help::report_format)
        ->check(CLI::IsMember({"text", "json"}))
        ->capture_default_str();
    add_output(command, "-o,--output", options.output, help::diagnose_output);
    command.footer(help::diagnose_status);
}

void add_explore(CommandLine& line) {
    auto [command, options] = line.add<ExploreOptions>("explore", help::explore);
    command.add_option("NAME", options.name, help::race);
    auto* bound = command.add_option("--bound", options.bound, help::bound)
                      ->check(CLI::Range(0, 100))
                      ->capture_default_str();
    auto* seed = add_count(command, "--seed", options.seed, help::random_seed)->excludes(bound);
    auto* schedules = add_count(command, "--schedules", options.schedules, help::schedules)
                          ->check(CLI::Range(1, 100'000'000));
    auto* replay = command.add_option("--replay", options.replay, help::only_schedule)
                       ->type_name("SCHEDULE")
                       ->excludes(bound, seed, schedules);
    command.add_flag("--stop", options.stop, help::stop)->needs(replay);
    add_output(command, "-o,--output", options.output, help::explore_output);
    command.add_option("--workspace", options.workspace, help::explore_workspace)->type_name("DIR");
    add_release_option(command, options.netty);
}

template <typename Options>
std::pair<CLI::App&, Options&> add_course_command(CommandLine& line, const std::string& name,
                                                  const std::string& summary) {
    auto [command, options] = line.add<Options>(name, summary);
    command.add_option("--workspace", options.workspace, help::workspace)
        ->type_name("DIR")
        ->capture_default_str();
    return {command, options};
}

template <typename Options>
void add_lesson_command(CommandLine& line, const std::string& name, const std::string& summary) {
    auto [command, options] = add_course_command<Options>(line, name, summary);
    command.add_option("LESSON", options.lesson, help::lesson)->required();
    command.add_flag("--java", options.java, help::in_java);
}

void add_show(CommandLine& line) {
    auto [command, options] = add_course_command<ShowOptions>(line, "show", help::show);
    command.add_option("WHAT", options.what, help::what);
    add_release_option(command, options.netty);
    command.add_option("--replay", options.replay, help::replay)->type_name("SCHEDULE");
    auto* text = command.add_flag("--text", options.text, help::narrate);
    command.add_flag("--every-event", options.every_event, help::every_event)->needs(text);
    const auto count = CLI::Range(0, std::numeric_limits<int>::max()).description("");
    add_count(command, "--page", options.page, help::page)->check(count)->excludes(text);
    auto* png = add_output(command, "--png", options.png, help::png)->excludes(text);
    add_count(command, "--at", options.at, help::at)->check(count)->excludes(text);
    auto* until =
        add_count(command, "--until", options.until, help::until)->check(count)->needs(png);
    command.add_option("--seconds", options.seconds, help::film_seconds)
        ->transform(cleaned_by(clean_seconds))
        ->check(CLI::Range(1.0, 60.0).description(""))
        ->needs(until);
    std::set<std::string> part_ids;
    for (const text::PartName& name : text::part_names) {
        part_ids.emplace(name.id);
    }
    command.add_option("--parts", options.parts, help::parts)
        ->type_name("A,B")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->check(CLI::IsMember(part_ids).description(""))
        ->needs(png);
    command.add_option("--size", options.size, help::size)
        ->type_name("WxH")
        ->capture_default_str()
        ->needs(png);
    command.add_flag("--stage-only", options.stage_only, help::stage_only)->needs(png);
    command.add_flag("--light", options.light, help::light)->needs(png);
    command.add_flag("--diagnose", options.diagnose, help::diagnose_tab)
        ->excludes("--text", "--at", "--until", "--parts", "--stage-only");
}

void add_live(CommandLine& line) {
    const auto added = line.add<LiveOptions>("live", help::live);
    CLI::App& command = added.first;
    LiveOptions& options = added.second;
    live::Settings& settings = options.settings;
    const auto add_bytes = [&command](const char* name, auto& value, const std::string& about) {
        return command.add_option(name, value, about)
            ->transform(cleaned_by(clean_size))
            ->type_name("BYTES")
            ->capture_default_str();
    };
    command.footer(help::sizes);
    add_bytes("--message-size", settings.message_size, help::message_size);
    add_bytes("--write-rate", settings.write_rate, help::write_rate)
        ->each([&options](const std::string&) { options.has_write_rate = true; });
    add_bytes("--read-rate", settings.read_rate, help::read_rate);
    add_bytes("--low-mark", settings.water_marks.low, help::low_mark);
    add_bytes("--high-mark", settings.water_marks.high, help::high_mark);
    add_bytes("--sndbuf", settings.send_buffer_size, "SO_SNDBUF");
    command.add_flag("--on-loop", settings.on_loop, help::on_loop);
    command.add_flag_callback(
        "--ignore-writability", [&settings] { settings.respect_writability = false; },
        help::ignore_writability);
    add_bytes("--memory-cap", options.memory_cap, help::memory_cap);
    command.add_flag("--text", options.text, help::live_text);
    const auto implies_text = [&options](const std::string&) { options.text = true; };
    command.add_option("--seconds", options.seconds, help::seconds)
        ->transform(cleaned_by(clean_seconds))
        ->each(implies_text)
        ->capture_default_str();
    add_output(command, "-o,--output", options.output, help::live_output)->each(implies_text);
}

void add_course(CommandLine& line) {
    add_course_command<LessonsOptions>(line, "lessons", help::lessons);
    auto [command, options] = add_course_command<CheckOptions>(line, "check", help::check);
    command.add_option("LESSON", options.lesson, help::lesson_to_check);
    command.add_flag("--java", options.java, help::in_java);
    command.add_flag("--watch", options.watch, help::watch);
    command.add_flag("--solution", options.solution, help::check_solution);
    add_count(command, "--seed", options.seed, help::check_seed)->type_name("N");
    add_lesson_command<HintOptions>(line, "hint", help::hint);
    add_lesson_command<SolutionOptions>(line, "solution", help::solution);
    add_lesson_command<ResetOptions>(line, "reset", help::reset);
}

void add_incident(CommandLine& line) {
    auto [command, options] = add_course_command<IncidentOptions>(line, "incident", help::incident);
    add_count(command, "--seed", options.seed, help::incident_seed)
        ->type_name("N")
        ->check(CLI::Range(1, 1'000'000).description(""));
    command.add_option("--seconds", options.seconds, help::incident_seconds)
        ->transform(cleaned_by(clean_seconds))
        ->check(CLI::Range(1.0, 3600.0).description(""))
        ->capture_default_str();
    command.footer(help::incident_status);
}

/// The port would take std::bad_alloc for a write that failed, and play on to a different result.
[[noreturn]] void end_for_lack_of_memory() {
    std::fwrite(words::not_enough_memory.data(), 1, words::not_enough_memory.size(), stderr);
    std::_Exit(static_cast<int>(ExitStatus::bad_input));
}

void finish_output() {
    if (!std::cout.flush() || std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
        throw std::runtime_error(words::output_incomplete);
    }
}

}  // namespace
}  // namespace highwater::commands

int main(int argc, char** argv) {
    using namespace highwater::commands;
    std::set_new_handler(end_for_lack_of_memory);
    try {
        const highwater::desktop::System system;
        const highwater::Provided<highwater::course::Checker, highwater::desktop::CompilingChecker>
            checker;
        CommandLine line;
        add_show(line);
        add_course(line);
        add_incident(line);
        add_diagnose(line);
        add_transcript(line);
        add_record(line);
        line.add<AgentOptions>("agent", help::agent);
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
