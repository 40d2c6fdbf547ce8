#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "visualizer/embedded/code_index.hpp"
#include "visualizer/playback/run.hpp"

namespace highwater::playback {

/// The line to show at one position of a run.
struct SourceLine {
    enum class Role : std::uint8_t {
        none,       ///< The run knows of no line.
        start,      ///< Nothing has run yet, and the program starts here.
        statement,  ///< It made the event.
        unplaced,   ///< Its function made the event, in a version with other line numbers.
        handler,    ///< The method that the event enters.
        step,       ///< The event is the simulator's, and this step asked for it.
        nearby,     ///< The event has no line that matters, and this is the nearest that does.
    };

    /// Some lines of a scenario, or the captions of a run's steps.
    struct Script {
        std::string text;
        std::size_t first_line = 1;
    };

    Role role = Role::none;
    embedded::CodePlace place{};
    std::optional<Script> script{};  ///< Without one, the place is in a file of C++.
};

/// Finds the nearest line that matters: the lesson's program, the scenario, the learner's file or
/// the port's real statement. Never the simulator, and never a trace call.
///
/// Its answers depend on the arguments alone. It is an object to remember what is slow to find out.
class SourceGuide {
public:
    [[nodiscard]] SourceLine line_at(const Run& run, std::size_t position);

    /// The last position that has a line in the run's listing of C++: in the learner's file.
    [[nodiscard]] std::optional<std::size_t> last_in_listing(const Run& run);

private:
    void study(const Run& run);
    [[nodiscard]] std::optional<SourceLine> line_of(const Run& run,
                                                    const trace::Event& event) const;
    [[nodiscard]] std::optional<SourceLine> line_of_site(const Run& run,
                                                         const trace::Event& event) const;
    [[nodiscard]] std::optional<SourceLine> line_of_step(const Run& run, std::size_t step) const;
    [[nodiscard]] std::optional<SourceLine> line_of_program(const Run& run,
                                                            std::size_t position) const;
    [[nodiscard]] std::optional<SourceLine> line_ahead(const Run& run, std::size_t position) const;
    [[nodiscard]] std::optional<SourceLine> line_behind(const Run& run, std::size_t position) const;
    [[nodiscard]] SourceLine start_of(const Run& run) const;

    std::optional<std::string> title_;
    std::optional<embedded::ProgramCode> program_;
    std::vector<trace::Site> sites_;
    bool has_these_lines_ = true;
};

}  // namespace highwater::playback
