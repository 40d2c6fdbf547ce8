#pragma once

#include <cstdint>
#include <string_view>

#include "highwater/text/sentence.hpp"

namespace highwater::playback {

enum class FileSort : std::uint8_t {
    scenario,  ///< It may have errors.
    trace,
    heap_dump,
    unclear,  ///< Too little text to tell, so it is for a parser to say what is wrong.

    portable_heap_dump,
    heap_histogram,
    thread_dump,
    stack_trace,
    log,
    flight_recording,
    packet_capture,
    source_code,
    program,
    transcript,
    narration,
    chrome_export,
    spread_trace,
    other_json,
    picture,
    archive,
    document,
    wide_text,
    other_binary,
    other_text,
};

/// Tells by the first bytes, and by the name only where they say nothing. A scenario or a trace
/// that is valid is never taken for another sort.
[[nodiscard]] FileSort sort_of(std::string_view start, std::string_view name);

/// What a file of this sort is and where to turn.
[[nodiscard]] text::Sentence<"file"> words_for(FileSort sort);

}  // namespace highwater::playback
