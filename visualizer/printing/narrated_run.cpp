#include "visualizer/printing/narrated_run.hpp"

#include <fmt/core.h>

#include <ostream>

#include "visualizer/printing/page_printer.hpp"
#include "visualizer/text/narration.hpp"
#include "visualizer/text/screen_words.hpp"

namespace highwater::printing {

void write_narration(std::ostream& out, const playback::SharedRun& run,
                     const text::Terminal& terminal) {
    using text::Style;
    const trace::Header& header = run->trace().header;
    out << terminal.styled(Style::bold, text::one_line(header.title));
    if (!header.netty.empty()) {
        out << ", " << words::netty_release(text::one_line(header.netty));
    }
    out << '\n';
    PagePrinter printer(out, terminal);
    if (!run->remark().empty()) {
        printer.record(run->remark(), "", Style::yellow);
    }

    const std::size_t digits = std::to_string(run->size()).size();
    trace::Snapshot snapshot = run->timeline().snapshot_after(0);
    for (const trace::Event& event : run->trace().events) {
        snapshot.apply(event);
        std::string sentence = text::narrate(event, snapshot, run->names());
        if (run->channels().size() > 1 && event.channel != 0) {
            sentence = fmt::format("[{}] {}", words::channel(event.channel), sentence);
        }
        std::optional<Style> style;
        if (event.kind == trace::EventKind::step) {
            printer.line();
            style = Style::bold;
        } else if (const auto bits = as<trace::EventKind::unwritable_changed>(event)) {
            style = bits->new_value != 0 ? Style::red : Style::green;
        }
        printer.record(sentence, fmt::format("{:>{}}  ", snapshot.events_applied, digits), style);
    }
}

}  // namespace highwater::printing
