#include "visualizer/playback/narrated_run.hpp"

#include <fmt/core.h>

#include <ostream>

#include "visualizer/text/narration.hpp"
#include "visualizer/text/screen_words.hpp"

namespace highwater::playback {

void write_narration(std::ostream& out, const SharedRun& run, const text::Terminal& terminal) {
    using text::Style;
    const trace::Header& header = run->trace().header;
    out << terminal.styled(Style::bold, text::one_line(header.title));
    if (!header.netty.empty()) {
        out << ", " << fmt::format(text::words::netty_release, text::one_line(header.netty));
    }
    out << '\n';
    if (!run->remark().empty()) {
        out << terminal.styled(Style::yellow, run->remark()) << '\n';
    }

    const std::size_t digits = std::to_string(run->size()).size();
    trace::Snapshot snapshot = run->timeline().snapshot_after(0);
    for (const trace::Event& event : run->trace().events) {
        snapshot.apply(event);
        std::string sentence = text::narrate(event, snapshot, run->names());
        if (run->channels().size() > 1 && event.channel != 0) {
            sentence =
                fmt::format("[{}] {}", fmt::format(text::words::channel, event.channel), sentence);
        }
        if (event.kind == trace::EventKind::step) {
            out << '\n';
            sentence = terminal.styled(Style::bold, sentence);
        } else if (event.kind == trace::EventKind::unwritable_changed) {
            sentence = terminal.styled(event.values[0] != 0 ? Style::red : Style::green, sentence);
        }
        out << terminal.styled(Style::dim, fmt::format("{:>{}}", snapshot.events_applied, digits))
            << "  " << sentence << '\n';
    }
}

}  // namespace highwater::playback
