#include "visualizer/commands/scenario_commands.hpp"

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <sstream>
#include <system_error>

#include "highwater/scenario/parser.hpp"
#include "highwater/scenario/play.hpp"
#include "highwater/trace/trace_writer.hpp"
#include "visualizer/course/files.hpp"

namespace highwater::commands {
namespace {

namespace fs = std::filesystem;

void finish_writing(std::ostream& out, const std::string& name) {
    if (!out.flush()) {
        throw std::system_error(errno, std::generic_category(), "cannot write " + name);
    }
}

/// A failure leaves an earlier file of that name whole. A pipe, device or link is written through.
void save(const std::string& path, std::string_view bytes) {
    const fs::file_status status = fs::symlink_status(path);
    if (!fs::exists(status) || fs::is_regular_file(status)) {
        course::write_atomically(fs::absolute(path), bytes);
        return;
    }
    std::ofstream out(path, std::ios::binary);
    finish_writing(out << bytes, path);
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
    std::ostringstream text;
    trace::write_trace(text,
                       scenario::record(scenario::load(options.file, find_release(options.netty))));
    save(options.output, text.view());
    return ExitStatus::ok;
}

}  // namespace highwater::commands
