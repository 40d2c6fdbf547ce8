#pragma once

#include <string>
#include <vector>

#include "highwater/trace/input_error.hpp"
#include "visualizer/desktop/commands/exit_status.hpp"
#include "visualizer/desktop/commands/source.hpp"
#include "visualizer/playback/input_file.hpp"

namespace highwater::commands {

struct TranscriptOptions {
    std::string file;
    std::string netty;  ///< Empty for the scenario's own release.
};

struct RecordOptions {
    Source source{.name = "",
                  .netty = "",
                  .visit = {.purpose = desktop::Visit::Purpose::record, .channels = {}}};
    std::string output;
    std::string format = "hwtrace";  ///< Or "chrome".
};

ExitStatus run(const TranscriptOptions& options);
ExitStatus run(const RecordOptions& options);

/// On standard error, after all that standard output has been given.
void print_warnings(const playback::InputFile& file, std::vector<LineNote> warnings);

}  // namespace highwater::commands
