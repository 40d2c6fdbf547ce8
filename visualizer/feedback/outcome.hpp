#pragma once

#include <cstdint>
#include <string>

namespace highwater::feedback {

enum class Ending : std::uint8_t { exited, signalled, timed_out, cancelled, not_started };

/// How a compiler, a linker or a test came to its end.
struct Outcome {
    Ending ending = Ending::not_started;
    int code = 0;  ///< The exit status, the signal, or the errno that kept it from starting.
    /// Standard output and error together. Of a long one, the middle is left out.
    std::string output;

    [[nodiscard]] bool succeeded() const { return ending == Ending::exited && code == 0; }
};

}  // namespace highwater::feedback
