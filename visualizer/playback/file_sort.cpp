#include "visualizer/playback/file_sort.hpp"

#include <algorithm>
#include <array>
#include <initializer_list>
#include <optional>
#include <vector>

#include "highwater/scenario/letters.hpp"
#include "highwater/scenario/outline.hpp"
#include "visualizer/base/strings.hpp"
#include "visualizer/text/file_words.hpp"

namespace highwater::playback {
namespace {

using namespace std::string_view_literals;
using Clues = std::initializer_list<std::string_view>;

struct Signature {
    std::string_view bytes;
    FileSort sort;
    std::size_t offset = 0;
};

constexpr auto signatures = std::to_array<Signature>({
    {"JAVA PROFILE ", FileSort::heap_dump},
    {"\0\x12portable heap dump"sv, FileSort::portable_heap_dump},
    {"FLR\0"sv, FileSort::flight_recording},
    {"\xD4\xC3\xB2\xA1", FileSort::packet_capture},
    {"\xA1\xB2\xC3\xD4", FileSort::packet_capture},
    {"\x4D\x3C\xB2\xA1", FileSort::packet_capture},
    {"\xCA\xFE\xBA\xBE", FileSort::program},
    {"\177ELF", FileSort::program},
    {"\x89PNG", FileSort::picture},
    {"\xFF\xD8\xFF", FileSort::picture},
    {"GIF8", FileSort::picture},
    {"<svg", FileSort::picture},
    {"PK\3\4", FileSort::archive},
    {"PK\5\6", FileSort::archive},
    {"\x1F\x8B", FileSort::archive},
    {"BZh", FileSort::archive},
    {"\3757zXZ", FileSort::archive},
    {"\x28\xB5\x2F\xFD", FileSort::archive},
    {"\x04\x22\x4D\x18", FileSort::archive},
    {"7z\xBC\xAF", FileSort::archive},
    {"Rar!", FileSort::archive},
    {"!<arch>", FileSort::archive},
    {"ustar\0"sv, FileSort::archive, 257},
    {"ustar  \0"sv, FileSort::archive, 257},
    {"%PDF-", FileSort::document},
    {"{\\rtf", FileSort::document},
    {"\xFF\xFE", FileSort::wide_text},
    {"\xFE\xFF", FileSort::wide_text},
    {"\0\0\xFE\xFF"sv, FileSort::wide_text},
});

bool has_any(std::string_view text, Clues clues) {
    return std::ranges::any_of(
        clues, [text](auto clue) { return text.find(clue) != std::string_view::npos; });
}

bool begins_with_any(std::string_view text, Clues clues) {
    return std::ranges::any_of(clues, [text](auto clue) { return text.starts_with(clue); });
}

bool ends_with_any(std::string_view text, Clues clues) {
    return std::ranges::any_of(clues, [text](auto clue) { return text.ends_with(clue); });
}

/// In `shape`, a 0 stands for any digit.
bool has_shape(std::string_view text, std::string_view shape) {
    return !std::ranges::search(text, shape, [](char letter, char wanted) {
                return wanted == '0' ? scenario::is_digit(letter) : letter == wanted;
            }).empty();
}

bool is_log_line(std::string_view line) {
    const std::string_view head = line.substr(0, 60);
    return has_shape(head, "00:00:00") || has_shape(head, "0s][") ||
           has_any(head, {"TRACE", "DEBUG", "INFO", "WARN", "ERROR", "SEVERE", "[id: 0x"});
}

bool is_source_line(std::string_view line) {
    return begins_with_any(line, {"package ", "import ", "public ", "private ", "@Override",
                                  "#include ", "#pragma ", "#!/", "namespace ", "def "});
}

bool is_stack_line(std::string_view line) {
    return (line.starts_with("at ") && line.find('(') != std::string_view::npos) ||
           begins_with_any(line, {"Exception in thread", "Caused by: "}) ||
           (begins_with_any(line, {"java.", "io.netty."}) && has_any(line, {"Exception", "Error"}));
}

FileSort sort_of_json(std::string_view text) {
    const std::string_view first_line = before(text, "\n");
    if (text.starts_with('{') && has_any(first_line, {R"("hwtrace")", R"({"kind":)"})) {
        return has_any(first_line, {"}\r{"}) ? FileSort::spread_trace : FileSort::trace;
    }
    if (has_any(text, {R"("traceEvents")", R"("ph":)"})) {
        return FileSort::chrome_export;
    }
    if (has_any(text, {R"("hwtrace")"})) {
        return FileSort::spread_trace;
    }
    if (has_any(text, {R"("threadDump")"})) {
        return FileSort::thread_dump;
    }
    if (has_any(first_line, {R"("level")", R"("log.level")", R"("@timestamp")", R"("severity")"})) {
        return FileSort::log;
    }
    // A first line that never ends may be a trace's header, cut off.
    return first_line == text && !ends_with_any(trimmed(text), {"}", "]"}) ? FileSort::trace
                                                                           : FileSort::other_json;
}

std::optional<FileSort> sort_by_lines(std::string_view text) {
    const std::vector<std::string_view> lines = split(text, '\n');
    const auto any_line = [&lines](bool (*is_telling)(std::string_view)) {
        return std::ranges::any_of(lines, is_telling, trimmed);
    };
    if (has_any(text, {"\n{\"format\":\"hwtrace\"", "\n{\"format\": \"hwtrace\""})) {
        return FileSort::spread_trace;
    }
    if (has_any(text, {"Full thread dump", "java.lang.Thread.State: ", " prio="})) {
        return FileSort::thread_dump;
    }
    if (has_any(text, {" #instances "})) {
        return FileSort::heap_histogram;
    }
    if (has_any(text, {"  Step 1: "})) {
        return FileSort::narration;
    }
    if (any_line(is_source_line)) {
        return FileSort::source_code;
    }
    if (any_line(is_log_line)) {
        return FileSort::log;
    }
    return any_line(is_stack_line) ? std::optional(FileSort::stack_trace) : std::nullopt;
}

std::optional<FileSort> sort_by_name(std::string_view name) {
    if (ends_with_any(name, {".java", ".kt", ".scala", ".cpp", ".hpp", ".cc", ".c", ".h", ".py"})) {
        return FileSort::source_code;
    }
    if (ends_with_any(name, {".svg", ".webp", ".bmp", ".tiff"})) {
        return FileSort::picture;
    }
    if (ends_with_any(name, {".md", ".html", ".xml"})) {
        return FileSort::document;
    }
    return name.ends_with(".log") ? std::optional(FileSort::log) : std::nullopt;
}

FileSort sort_of_text(std::string_view text, std::string_view name) {
    if (has_any(text, {"\n  = pending="})) {
        return FileSort::transcript;
    }
    const auto [statements, familiar] = scenario::outline_of(text);
    if (familiar * 2 > statements) {
        return FileSort::scenario;
    }
    if (statements == 0) {
        return FileSort::unclear;
    }
    const auto named = sort_by_name(name);
    // A crash can leave zero bytes in a log.
    if (text.find('\0') != std::string_view::npos && named != FileSort::log) {
        return named == FileSort::picture ? FileSort::picture : FileSort::other_binary;
    }
    // A document may quote code or a log.
    if (const auto sort = named == FileSort::document ? named : sort_by_lines(text)) {
        return *sort;
    }
    const bool is_foreign =
        statements >= 10 && familiar * 5 < statements && !name.ends_with(".scenario");
    return named.value_or(is_foreign ? FileSort::other_text : FileSort::unclear);
}

}  // namespace

FileSort sort_of(std::string_view start, std::string_view name) {
    for (const auto& [bytes, sort, offset] : signatures) {
        if (start.substr(std::min(offset, start.size())).starts_with(bytes)) {
            return sort;
        }
    }
    start.remove_prefix(start.starts_with("\xEF\xBB\xBF") ? 3 : 0);
    const std::string_view text =
        start.substr(std::min(start.find_first_not_of(" \t\r\n"), start.size()));
    if (begins_with_any(text, {"{", "[{", "[\n", "[\r"})) {
        return sort_of_json(text);
    }
    return sort_of_text(text, name);
}

text::Sentence<"file"> words_for(FileSort sort) {
    switch (sort) {
        case FileSort::scenario: return words::is_scenario;
        case FileSort::trace: return words::is_trace;
        case FileSort::heap_dump: return words::is_heap_dump;
        case FileSort::portable_heap_dump: return words::is_portable_heap_dump;
        case FileSort::heap_histogram: return words::is_heap_histogram;
        case FileSort::thread_dump: return words::is_thread_dump;
        case FileSort::stack_trace: return words::is_stack_trace;
        case FileSort::log: return words::is_log;
        case FileSort::flight_recording: return words::is_flight_recording;
        case FileSort::packet_capture: return words::is_packet_capture;
        case FileSort::source_code: return words::is_source_code;
        case FileSort::program: return words::is_program;
        case FileSort::transcript: return words::is_transcript;
        case FileSort::narration: return words::is_narration;
        case FileSort::chrome_export: return words::is_chrome_export;
        case FileSort::spread_trace: return words::is_spread_trace;
        case FileSort::other_json: return words::is_other_json;
        case FileSort::picture: return words::is_picture;
        case FileSort::archive: return words::is_archive;
        case FileSort::document: return words::is_document;
        case FileSort::wide_text: return words::is_wide_text;
        case FileSort::other_binary: return words::is_other_binary;
        case FileSort::other_text:
        case FileSort::unclear: break;
    }
    return words::is_other_text;
}

}  // namespace highwater::playback
