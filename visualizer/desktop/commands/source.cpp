#include "visualizer/desktop/commands/source.hpp"

#include <unistd.h>

#include <chrono>
#include <iostream>
#include <stdexcept>
#include <vector>

#include "visualizer/desktop/commands/scenario_commands.hpp"
#include "visualizer/desktop/jvm/target.hpp"
#include "visualizer/text/dump_words.hpp"
#include "visualizer/text/file_words.hpp"
#include "visualizer/text/jvm_words.hpp"
#include "visualizer/text/names.hpp"

namespace highwater::commands {
namespace {

/// One line that a terminal rewrites. A log gets a line every few seconds.
class ProgressLine {
public:
    explicit ProgressLine(const std::string& file)
        : file_(text::one_line(std::filesystem::path(file).filename().string())) {}
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine() { std::cerr << (is_on_screen_ ? "\r\x1b[K" : ""); }

    void show(float share) {
        using namespace std::chrono_literals;
        const auto now = std::chrono::steady_clock::now();
        if (now - last_shown_ >= (is_terminal_ ? 100ms : 2s)) {
            last_shown_ = now;
            is_on_screen_ = is_terminal_;
            std::cerr << words::dump::reading(file_, static_cast<int>(100 * share))
                      << (is_terminal_ ? '\r' : '\n');
        }
    }

private:
    std::string file_;
    bool is_terminal_ = ::isatty(STDERR_FILENO) != 0;
    bool is_on_screen_ = false;
    std::chrono::steady_clock::time_point last_shown_ = std::chrono::steady_clock::now();
};

}  // namespace

playback::Recording load(const Source& source) {
    if (desktop::names_a_process(source.name)) {
        if (!source.netty.empty()) {
            throw std::runtime_error(words::release_of_trace(source.name));
        }
        return desktop::visit_jvm(source.name, source.visit);
    }
    if (source.visit.seconds > 0 || !source.visit.channels.empty()) {
        throw std::runtime_error(
            words::jvm::only_for_processes(source.visit.seconds > 0 ? "--seconds" : "--channel"));
    }
    playback::InputFile input(source.name);
    std::vector<LineNote> warnings;
    ProgressLine progress(input.name());
    const bool is_dump = input.sort() == playback::FileSort::heap_dump;
    playback::Recording recording =
        playback::load_recording(input, source.netty, warnings, [&](float share) {
            if (is_dump) {
                progress.show(share);
            }
        });
    print_warnings(input, warnings);
    return recording;
}

}  // namespace highwater::commands
