#include "visualizer/commands/show.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <iostream>
#include <stdexcept>
#include <utility>

#include "visualizer/commands/course.hpp"
#include "visualizer/commands/explore.hpp"
#include "visualizer/commands/show_picture.hpp"
#include "visualizer/course/programs.hpp"
#include "visualizer/platform/window.hpp"
#include "visualizer/playback/narrated_run.hpp"
#include "visualizer/text/race_words.hpp"
#include "visualizer/text/screen_words.hpp"

namespace highwater::commands {
namespace {

namespace fs = std::filesystem;
namespace words = text::words;

enum class Subject : std::uint8_t { lesson, program, race, scenario, trace };

Subject subject_of(const ShowOptions& options, const course::Classroom& classroom) {
    const std::string& name = options.what;
    std::error_code ignored;
    Subject subject = playback::is_trace_file(name) ? Subject::trace : Subject::scenario;
    if (!fs::exists(name, ignored) || fs::is_directory(name, ignored)) {
        const auto programs = course::program_names();
        // A race may have the name that is short for its lesson.
        if (races::find(name) != nullptr) {
            subject = Subject::race;
        } else if (name.empty() || course::find_lesson(classroom.lessons, name) != nullptr) {
            subject = Subject::lesson;
        } else if (std::ranges::find(programs, name) != programs.end()) {
            subject = Subject::program;
        } else {
            throw std::runtime_error(fmt::format(words::nothing_to_show, name));
        }
    }
    if (!options.netty.empty() && subject != Subject::scenario && subject != Subject::race) {
        throw std::runtime_error(fmt::format(words::release_of_trace, name));
    }
    if (options.page && subject != Subject::lesson) {
        throw std::runtime_error(fmt::format(words::only_for_lessons, name));
    }
    if (options.replay && subject != Subject::race) {
        throw std::runtime_error(fmt::format(words::only_for_races, name));
    }
    return subject;
}

playback::RaceGame game_of(const ShowOptions& options) {
    const Release* chosen = find_release(options.netty);
    return playback::RaceGame(races::named(options.what),
                              sim::parse_schedule(options.replay.value_or("")),
                              chosen != nullptr ? *chosen : netty_4_1_48);
}

playback::SharedRun run_of(const ShowOptions& options, Subject subject) {
    if (subject == Subject::race) {
        return game_of(options).run();
    }
    return subject == Subject::program
               ? playback::share(course::record_program(options.what).value())
               : playback::load_run(options.what, options.netty);
}

ExitStatus show_text(const ShowOptions& options, Subject subject) {
    if (subject == Subject::lesson) {
        return show_lesson_text(options.what, options.workspace);
    }
    if (subject == Subject::race && !options.replay) {
        return run(ExploreOptions{
            .name = options.what, .replay = "", .stop = true, .netty = options.netty});
    }
    playback::write_narration(std::cout, run_of(options, subject),
                              text::Terminal::standard_output());
    return ExitStatus::ok;
}

/// Whatever is wrong with a scenario is an error here, before any window opens.
void open_in(screens::App& app, const ShowOptions& options, Subject subject) {
    if (subject == Subject::lesson) {
        app.open_lesson(options.what, options.page);
    } else if (subject == Subject::race) {
        app.open_race(game_of(options));
    } else if (subject == Subject::scenario) {
        playback::ScenarioText scenario = playback::load_scenario(options.what);
        playback::check(scenario, options.netty);
        if (!options.netty.empty()) {
            scenario.text = playback::with_setting(scenario.text, "netty", options.netty);
        }
        app.open_scenario(std::move(scenario));
    } else if (subject == Subject::trace && options.png.empty()) {
        app.open_file(options.what);  // The window shows its progress.
    } else {
        app.open_run(run_of(options, subject));
    }
}

}  // namespace

ExitStatus run(const ShowOptions& options) {
    course::Classroom classroom = course::Classroom::open(options.workspace);
    const Subject subject = subject_of(options, classroom);
    if (options.text) {
        return show_text(options, subject);
    }
    if (std::error_code missing; fs::equivalent(options.what, options.png, missing)) {
        throw std::runtime_error(fmt::format(words::would_overwrite, options.png));
    }
    if (!options.png.empty()) {
        screens::App app(std::move(classroom), "");
        open_in(app, options, subject);
        save_picture(app, options);
        return ExitStatus::ok;
    }

    screens::App app(std::move(classroom), screens::state_folder());
    platform::Display display;
    if (!display.open_window(app.settings().window)) {
        std::cerr << words::no_display << '\n';
        return show_text(options, subject);
    }
    open_in(app, options, subject);
    app.screen().open_at(options.at);
    display.run(app);
    app.remember();
    return ExitStatus::ok;
}

}  // namespace highwater::commands
