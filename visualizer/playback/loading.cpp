#include "visualizer/playback/loading.hpp"

#include <fmt/core.h>

#include <array>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <stdexcept>
#include <system_error>
#include <utility>

#include "highwater/scenario/parser.hpp"
#include "highwater/scenario/play.hpp"
#include "highwater/trace/trace_reader.hpp"
#include "visualizer/course/files.hpp"
#include "visualizer/text/numbers.hpp"
#include "visualizer/text/screen_words.hpp"

namespace highwater::playback {
namespace {

namespace fs = std::filesystem;
namespace words = text::words;

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

}  // namespace

bool is_trace_file(const std::string& file) {
    // Looking into a pipe would use its bytes up.
    if (std::error_code ignored;
        file.ends_with(".hwtrace") || !fs::is_regular_file(file, ignored)) {
        return file.ends_with(".hwtrace");
    }
    std::array<char, 64> block{};
    std::ifstream(file, std::ios::binary).read(block.data(), block.size());
    const std::string_view start(block.data(), block.size());
    const std::size_t first =
        start.find_first_not_of(" \t\r\n", start.starts_with(byte_order_mark) ? 3 : 0);
    return first != std::string_view::npos && start[first] == '{';
}

SharedRun load_trace(const std::string& file, const OnProgress& on_progress) {
    std::ifstream in(file, std::ios::binary);
    if (!in.is_open()) {
        throw std::system_error(errno, std::generic_category(), file);
    }
    std::error_code size_unknown;
    const auto size = static_cast<float>(fs::file_size(file, size_unknown));
    constexpr float share_of_reading = 0.9F;  // The rest is indexing.
    trace::LoadedTrace loaded = trace::read_trace(in, file, [&](std::size_t bytes) {
        on_progress(share_of_reading * static_cast<float>(bytes) / size);
    });

    std::string remark(loaded.cut_off ? words::cut_off : "");
    if (loaded.unknown_events > 0) {
        remark += remark.empty() ? "" : " ";
        remark +=
            fmt::format(words::unknown_events,
                        text::counted(static_cast<std::int64_t>(loaded.unknown_events), "event"));
    }
    if (loaded.trace.header.title.empty()) {
        loaded.trace.header.title = file;
    }
    return share(std::move(loaded.trace), std::move(remark));
}

ScenarioText load_scenario(const std::string& file) {
    const std::string bytes = scenario::read_text(file);
    std::string text;
    for (std::size_t at = bytes.starts_with(byte_order_mark) ? 3 : 0; at < bytes.size(); ++at) {
        if (bytes.compare(at, 2, "\r\n") != 0) {
            text += bytes[at] == '\r' ? '\n' : bytes[at];
        }
    }
    return {file, std::move(text)};
}

std::vector<std::string> release_names() {
    std::vector<std::string> names;
    names.reserve(all_releases.size());
    for (const Release* release : all_releases) {
        names.emplace_back(release->name);
    }
    return names;
}

void check(const ScenarioText& scenario, std::string_view release) {
    static_cast<void>(scenario::parse(scenario.text, scenario.file, find_release(release)));
}

SharedRun record(const ScenarioText& scenario, std::string_view release) {
    return share(
        scenario::record(scenario::parse(scenario.text, scenario.file, find_release(release))));
}

SharedRun load_run(const std::string& file, std::string_view release) {
    if (!is_trace_file(file)) {
        return share(scenario::record(scenario::load(file, find_release(release))));
    }
    if (!release.empty()) {
        throw std::runtime_error(fmt::format(words::release_of_trace, file));
    }
    return load_trace(file);
}

void save_file(const std::string& file, std::string_view bytes) {
    save_file(file, [bytes](std::ostream& out) { out << bytes; });
}

void save_file(const std::string& file, const std::function<void(std::ostream&)>& contents) {
    // /dev/stdout and its like are links to a file that is open already, and must stay that file.
    const bool is_open_already =
        fs::is_symlink(file) && (file.starts_with("/dev/") || file.starts_with("/proc/"));
    if (!fs::exists(fs::symlink_status(file)) || (fs::is_regular_file(file) && !is_open_already)) {
        course::write_atomically(fs::weakly_canonical(fs::absolute(file)), contents);
        return;
    }
    std::ofstream out(file, std::ios::binary | std::ios::app);
    if (out) {
        contents(out);
        out.close();
    }
    if (!out) {
        throw std::system_error(errno, std::generic_category(),
                                fmt::format(words::cannot_write, file));
    }
}

}  // namespace highwater::playback
