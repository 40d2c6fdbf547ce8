#pragma once

#include <sstream>
#include <string>

#include "highwater/scenario/parser.hpp"
#include "highwater/scenario/play.hpp"

namespace highwater::scenario {

inline std::string transcript_of(const std::string& text) {
    std::ostringstream out;
    write_transcript(parse(text, "s"), out);
    return out.str();
}

inline std::string error_of(const std::string& text, const Release* release = nullptr) {
    try {
        static_cast<void>(parse(text, "s", release));
    } catch (const InputError& error) {
        return error.what();
    }
    return "no error";
}

}  // namespace highwater::scenario
