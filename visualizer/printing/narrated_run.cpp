#include "visualizer/printing/narrated_run.hpp"

#include <fmt/core.h>

#include <ostream>
#include <utility>
#include <vector>

#include "visualizer/playback/novelty.hpp"
#include "visualizer/printing/diagnosis_text.hpp"
#include "visualizer/printing/page_printer.hpp"
#include "visualizer/printing/state_line.hpp"
#include "visualizer/text/diagnosis_words.hpp"
#include "visualizer/text/narration.hpp"
#include "visualizer/text/repetition.hpp"
#include "visualizer/text/screen_words.hpp"
#include "visualizer/text/state_words.hpp"
#include "visualizer/text/terminal_words.hpp"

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

std::optional<text::Style> style_of(const trace::Event& event) {
    using text::Style;
    if (const auto bits = as<trace::EventKind::unwritable_changed>(event)) {
        return bits->new_value != 0 ? Style::red : Style::green;
    }
    if (event.kind == trace::EventKind::gap) {
        return Style::yellow;
    }
    return event.kind == trace::EventKind::step ? std::optional(Style::bold) : std::nullopt;
}

class RunTeller {
public:
    RunTeller(PagePrinter& out, const playback::Run& run)
        : out_(out), run_(run), snapshot_(run.timeline().snapshot_after(0)) {}

    void tell_next() {
        const trace::Event& event = advance();
        if (const auto checkpoint = run_.checkpoint_at(snapshot_.events_applied)) {
            if (snapshot_.events_applied == checkpoint->end) {
                print(checkpoint_in_words(snapshot_, std::exchange(found_, {}), run_.names()),
                      text::Style::cyan);
            }
            return;
        }
        if (event.kind == trace::EventKind::step) {
            out_.line();
        }
        print(event_in_words(event, snapshot_, run_), style_of(event));
    }

    void pass_over(std::size_t count) {
        std::size_t happenings = 0;
        for (std::size_t passed = 0; passed < count; ++passed) {
            advance();
            happenings += run_.checkpoint_at(snapshot_.events_applied) ? 0U : 1U;
        }
        if (happenings > 0) {
            out_.record(words::like_events(happenings), std::string(digits_ + 2, ' '),
                        text::Style::dim);
        }
        left_out_ += happenings;
    }

    void tell_ending() {
        constexpr std::size_t most_lines = 3;
        out_.line();
        if (left_out_ > 0) {
            out_.wrap(text::Style::dim, words::report::every_event_option(left_out_));
            out_.line();
        }
        out_.line(text::Style::bold, words::report::at_the_end);
        const auto channels = run_.channels();
        for (const trace::Id id :
             fullest(snapshot_, {channels.begin(), channels.end()}, most_lines)) {
            const std::string state = state_line(snapshot_, id);
            out_.fields(text::Style::bold,
                        channels.size() > 1
                            ? words::state::of_channel(run_.names().channel(id), state)
                            : state,
                        "  = ");
        }
        if (const std::string waits = waiting_threads(snapshot_, run_.names()); !waits.empty()) {
            out_.fields(text::Style::bold, waits, "  = ");
        }
    }

private:
    const trace::Event& advance() {
        const trace::Event& event = run_.trace().events[snapshot_.events_applied];
        snapshot_.apply(event);
        if (event.kind == trace::EventKind::channel_found && event.channel != 0 &&
            snapshot_.in_checkpoint) {
            found_.push_back(event.channel);
        }
        return event;
    }

    void print(const std::string& sentence, std::optional<text::Style> style) {
        out_.record(sentence, fmt::format("{:>{}}  ", snapshot_.events_applied, digits_), style);
    }

    PagePrinter& out_;
    const playback::Run& run_;
    trace::Snapshot snapshot_;
    std::size_t digits_ = std::to_string(run_.size()).size();
    std::vector<trace::Id> found_;  // By the checkpoint that it is in.
    std::size_t left_out_ = 0;
};

}  // namespace

void write_narration(std::ostream& out, const playback::SharedRun& run,
                     const text::Terminal& terminal, Detail detail) {
    PagePrinter printer(out, terminal);
    print_title(printer, run->trace().header, run->remark());
    RunTeller teller(printer, *run);
    text::fold_the_untold(
        detail == Detail::folded ? playback::novel_events(*run) : std::vector(run->size(), true),
        [&](std::size_t /*index*/) { teller.tell_next(); },
        [&](std::size_t /*first*/, std::size_t count) { teller.pass_over(count); });
    teller.tell_ending();
    print_holders(printer, run->diagnosis());
    print_findings(printer, run->diagnosis());
}

}  // namespace highwater::printing
