#include "visualizer/commands/scenario_commands.hpp"

#include <cerrno>
#include <filesystem>
#include <iostream>
#include <sstream>
#include <system_error>

#include "highwater/scenario/parser.hpp"
#include "highwater/scenario/play.hpp"
#include "highwater/trace/trace_writer.hpp"
#include "visualizer/playback/chrome_trace.hpp"
#include "visualizer/playback/loading.hpp"

namespace highwater::commands {
namespace {

namespace fs = std::filesystem;

void finish_writing(std::ostream& out, const std::string& name) {
    if (!out.flush()) {
        throw std::system_error(errno, std::generic_category(), "cannot write " + name);
    }
}

}  // namespace

ExitStatus run(const TranscriptOptions& options) {
    scenario::write_transcript(scenario::load(options.file, find_release(options.netty)),
                               std::cout);
    finish_writing(std::cout, "the transcript");
    return ExitStatus::ok;
}

ExitStatus run(const RecordOptions& options) {
    if (std::error_code missing; fs::equivalent(options.file, options.output, missing)) {
        throw std::runtime_error(options.output +
                                 " is the file to record; choose another name for the trace");
    }
    const playback::SharedRun run = playback::load_run(options.file, options.netty);
    std::ostringstream text;
    if (options.format == "chrome") {
        playback::write_chrome_trace(text, *run);
    } else {
        trace::write_trace(text, run->trace());
    }
    playback::save_file(options.output, text.view());
    return ExitStatus::ok;
}

}  // namespace highwater::commands
