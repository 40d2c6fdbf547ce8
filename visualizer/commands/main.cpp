// The command line. Each command is a struct of options and a run() in a file of its own; only this
// file knows the argument parser.
#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <exception>
#include <functional>
#include <iostream>
#include <memory>
#include <string>

#include "visualizer/commands/exit_status.hpp"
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
            return app_.exit(error) == 0 ? ExitStatus::ok : ExitStatus::bad_input;
        }
        if (!chosen_) {
            std::cout << app_.help();
            return ExitStatus::ok;
        }
        return chosen_();
    }

private:
    CLI::App app_{"Learn how Netty writes, by watching a faithful port of it run.", "highwater"};
    std::function<ExitStatus()> chosen_;
};

}  // namespace
}  // namespace highwater::commands

int main(int argc, char** argv) {
    using namespace highwater::commands;
    try {
        CommandLine line;
        return static_cast<int>(line.execute(argc, argv));
    } catch (const std::exception& error) {
        std::cerr << highwater::text::printable(error.what()) << '\n';
        return static_cast<int>(ExitStatus::bad_input);
    }
}
