#include "visualizer/printing/narrated_run.hpp"

#include <fmt/core.h>

#include <ostream>
#include <utility>
#include <vector>

#include "visualizer/printing/page_printer.hpp"
#include "visualizer/printing/state_line.hpp"
#include "visualizer/text/narration.hpp"
#include "visualizer/text/screen_words.hpp"
#include "visualizer/text/state_words.hpp"

namespace highwater::printing {
namespace {

std::string checkpoint_in_words(const trace::Snapshot& after, std::vector<trace::Id> found,
                                const text::Names& names) {
    std::string told = text::narrate({.kind = trace::EventKind::checkpoint_ended}, after, names);
    if (found.empty()) {
        return told;
    }
    const trace::Id channel = fullest(after, std::move(found), 1).front();
    const std::string state = state_line(after, channel);
    return after.channels_found == 1
               ? words::state::found_so(told, state)
               : words::state::holds_most(told, names.channel(channel), state);
}

std::string event_in_words(const trace::Event& event, const trace::Snapshot& after,
                           const playback::Run& run) {
    std::string told = text::narrate(event, after, run.names());
    if (run.channels().size() == 1 || event.channel == 0) {
        return told;
    }
    return words::state::of_channel(is_named(after, event.channel)
                                        ? run.names().channel(event.channel)
                                        : words::channel(event.channel),
                                    told);
}

}  // namespace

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
    const auto print = [&](const std::string& sentence, std::optional<Style> style) {
        printer.record(sentence, fmt::format("{:>{}}  ", snapshot.events_applied, digits), style);
    };
    std::vector<trace::Id> found;
    for (const trace::Event& event : run->trace().events) {
        snapshot.apply(event);
        if (const auto checkpoint = run->checkpoint_at(snapshot.events_applied)) {
            if (event.kind == trace::EventKind::channel_found && event.channel != 0) {
                found.push_back(event.channel);
            }
            if (snapshot.events_applied == checkpoint->end) {
                print(checkpoint_in_words(snapshot, std::exchange(found, {}), run->names()),
                      Style::cyan);
            }
            continue;
        }
        std::optional<Style> style;
        if (event.kind == trace::EventKind::step) {
            printer.line();
            style = Style::bold;
        } else if (event.kind == trace::EventKind::gap) {
            style = Style::yellow;
        } else if (const auto bits = as<trace::EventKind::unwritable_changed>(event)) {
            style = bits->new_value != 0 ? Style::red : Style::green;
        }
        print(event_in_words(event, snapshot, *run), style);
    }
}

}  // namespace highwater::printing
