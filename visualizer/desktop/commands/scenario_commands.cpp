#include "visualizer/desktop/commands/scenario_commands.hpp"

#include <iostream>
#include <utility>

#include "highwater/scenario/parser.hpp"
#include "highwater/scenario/play.hpp"
#include "highwater/trace/trace_writer.hpp"
#include "visualizer/playback/chrome_trace.hpp"
#include "visualizer/playback/loading.hpp"
#include "visualizer/playback/saving.hpp"
#include "visualizer/text/file_words.hpp"
#include "visualizer/text/terminal.hpp"

namespace highwater::commands {

ExitStatus run(const TranscriptOptions& options) {
    playback::InputFile input(options.file);
    const auto [file, text] = playback::load_scenario(input);
    scenario::Warnings warnings;
    scenario::write_transcript(scenario::parse(text, file, find_release(options.netty)), std::cout,
                               warnings);
    print_warnings(input, warnings);
    return ExitStatus::ok;
}

ExitStatus run(const RecordOptions& options) {
    playback::check_output(options.output, options.source.name);
    playback::Recording recording = load(options.source);
    if (!recording.remark.empty()) {
        std::cerr << recording.remark << '\n';
    }
    playback::save_file(options.output, [&](std::ostream& out) {
        if (options.format == "chrome") {
            playback::write_chrome_trace(out, *playback::share(std::move(recording.trace)));
        } else {
            trace::write_trace(out, recording.trace);
        }
    });
    return ExitStatus::ok;
}

void print_warnings(const playback::InputFile& file, std::vector<LineNote> warnings) {
    // It is a valid scenario, but more likely what a failed command left.
    if (file.is_empty()) {
        warnings.push_back({1, words::empty_input});
    }
    for (const auto& [line, warning] : warnings) {
        std::cerr << text::printable(words::warning(file.name(), line, warning)) << '\n';
    }
}

}  // namespace highwater::commands
