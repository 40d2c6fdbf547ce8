#include "visualizer/commands/scenario_commands.hpp"

#include <filesystem>
#include <iostream>
#include <stdexcept>
#include <system_error>

#include "highwater/scenario/parser.hpp"
#include "highwater/scenario/play.hpp"
#include "highwater/trace/trace_writer.hpp"
#include "visualizer/playback/chrome_trace.hpp"
#include "visualizer/playback/loading.hpp"

namespace highwater::commands {

namespace fs = std::filesystem;

ExitStatus run(const TranscriptOptions& options) {
    scenario::write_transcript(scenario::load(options.file, find_release(options.netty)),
                               std::cout);
    return ExitStatus::ok;
}

ExitStatus run(const RecordOptions& options) {
    if (std::error_code missing; fs::equivalent(options.file, options.output, missing)) {
        throw std::runtime_error(options.output +
                                 " is the file to record; choose another name for the trace");
    }
    const playback::SharedRun run = playback::load_run(options.file, options.netty);
    if (!run->remark().empty()) {
        std::cerr << run->remark() << '\n';
    }
    playback::save_file(options.output, [&](std::ostream& out) {
        if (options.format == "chrome") {
            playback::write_chrome_trace(out, *run);
        } else {
            trace::write_trace(out, run->trace());
        }
    });
    return ExitStatus::ok;
}

}  // namespace highwater::commands
