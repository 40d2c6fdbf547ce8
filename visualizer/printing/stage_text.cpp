#include "visualizer/printing/stage_text.hpp"

#include <algorithm>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "visualizer/printing/outcome_table.hpp"
#include "visualizer/printing/state_line.hpp"
#include "visualizer/text/narration.hpp"
#include "visualizer/text/repetition.hpp"
#include "visualizer/text/state_words.hpp"
#include "visualizer/text/terminal_words.hpp"

namespace highwater::printing {
namespace {

using text::Style;
using enum trace::EventKind;

enum class Weight : std::uint8_t { none, detail, main };

/// A line for each of a few channels. That of channel zero is about the threads.
using ToldState = std::vector<std::pair<trace::Id, std::string>>;

struct ToldStep {
    std::size_t number = 0;
    std::string heading;
    std::vector<std::string> sentences;
    ToldState state;
};

struct ToldRun {
    ToldState state_before;  ///< Empty if nothing has been written yet.
    std::vector<ToldStep> steps;
};

/// A step's heading says what was called, and the state that ends it sums the details up.
Weight weight_of(const trace::Event& event, const trace::Snapshot& after,
                 const text::Names& names) {
    const auto main_if = [](bool condition) { return condition ? Weight::main : Weight::none; };
    if (after.in_checkpoint) {
        return Weight::none;
    }
    switch (event.kind) {
        case step:
        case flush_called:
        case close_called:
        case listener_called:
        case task_finished:
        case entry_recycled:
        case write_loop_began:
        case spins_left_set:
        case message_weighed:
        case pool_stack_set:
        case pool_batch_set:
        case pool_queue_set:
        case pool_filtered:
        case pool_queue_filtered:
        case lock_wanted:
        case peer_holds:
        case checkpoint_began:
        case channel_found:
        case bytes_found:
        case loop_found:
        case charge_found:
        case holding_found:
        case output_found:
        case input_found:
        case feeder_found:
        case thread_found:
        case pool_found:
        case recorder_noted:
        case writer_found:
        case backlog_found:
        case files_found:
        case flushes_found:
        case replies_found:
        case turns_found:
        case failure_noticed:
        case loop_asleep: return Weight::none;
        case write_called:
        case message_freed:
        case entry_created:
        case entry_next_set:
        case entry_progressed:
        case flushed_entry_set:
        case unflushed_entry_set:
        case flushed_count_set:
        case flush_forced:
        case lock_taken:
        case value_noted:
        case lock_released:
        case socket_received:
        case timer_set:
        case timer_cancelled:
        case time_passed:
        case peer_read: return Weight::detail;
        case tail_entry_set:
            return as<tail_entry_set>(event)->new_value == 0 ? Weight::main : Weight::detail;
        case loop_woken: return main_if(as<loop_woken>(event)->by_other_thread);
        case pool_taken:
        case pool_returned:
        case pool_dropped: return main_if(names[pool_of(event)->pool] != "Entry");
        case handler_entered:
        case handler_skipped:
            return main_if(operation_of(event) == trace::Operation::write &&
                           after.channel(event.channel).handlers.size() > 3);
        case channel_opened:
        case marks_set:
        case spin_count_set:
        case send_buffer_set:
        case handler_added:
        case handler_removed:
        case shutdown_called:
        case message_encoded:
        case message_copied:
        case promise_done:
        case task_sized:
        case task_queued:
        case task_rejected:
        case task_started:
        case entry_cancelled:
        case pending_changed:
        case unwritable_changed:
        case writability_fired:
        case buffer_detached:
        case flush_deferred:
        case gather_limit_set:
        case op_write_set:
        case socket_sent:
        case socket_sent_file:
        case peer_reset:
        case output_shut_down:
        case socket_closed:
        case channel_named:
        case channel_listens:
        case channel_accepted:
        case memory_limit_set:
        case allocation_refused:
        case handler_holds:
        case receive_buffer_set:
        case peer_sent:
        case auto_read_set:
        case wait_began:
        case wait_ended:
        case signal_sent:
        case writability_checked:
        case thread_acted:
        case thread_ended:
        case timer_fired:
        case checkpoint_ended:
        case gap:
        case distances_asked:
        case cancel_refused: break;
    }
    return Weight::main;
}

/// Only the fullest of `channels` get a line.
ToldState state_of(const trace::Snapshot& snapshot, std::vector<trace::Id> channels,
                   const text::Names& names) {
    constexpr std::size_t most_lines = 3;
    channels = fullest(snapshot, std::move(channels), snapshot.channels.size());
    ToldState lines{{0, waiting_threads(snapshot, names)}};
    for (std::size_t rank = 0; rank < std::min(channels.size(), most_lines); ++rank) {
        const trace::Id id = channels[rank];
        const std::string line = state_line(snapshot, id);
        lines.emplace_back(id, snapshot.channels.size() > 1
                                   ? words::state::of_channel(names.channel(id), line)
                                   : line);
    }
    std::ranges::sort(lines);
    if (channels.size() > most_lines) {
        lines.back().second += "  " + words::state::more_channels(channels.size() - most_lines);
    }
    return lines;
}

std::string sentence_of(const trace::Event& event, const trace::Snapshot& after,
                        const text::Names& names) {
    const std::string told = text::narrate(event, after, names);
    return after.channels.size() > 1 && is_named(after, event.channel)
               ? words::state::of_channel(names.channel(event.channel), told)
               : told;
}

ToldRun tell(const trace::Trace& run, course::EventRange range, Weight least) {
    const text::Names names(run);
    ToldRun told;
    trace::Snapshot snapshot;
    snapshot.recorded = run.header.recorded;
    std::vector<trace::Id> touched;  // Since the last state that was told.
    const auto state_now = [&] {
        // A task of no channel's still bears on the only one.
        if (snapshot.channels.size() == 1) {
            touched = {snapshot.channels.begin()->first};
        }
        return state_of(snapshot, std::exchange(touched, {}), names);
    };
    bool has_written = false;
    for (std::size_t index = 0; index < range.end; ++index) {
        const trace::Event& event = run.events[index];
        if (index == range.begin && has_written) {
            told.state_before = state_now();
        }
        snapshot.apply(event);
        has_written = has_written || event.kind == pending_changed;
        if (snapshot.channels.contains(event.channel)) {
            touched.push_back(event.channel);
        }
        const Weight weight = weight_of(event, snapshot, names);
        if (index < range.begin || (told.steps.empty() && event.kind != step && weight < least)) {
            continue;
        }
        if (event.kind == step || told.steps.empty()) {
            // Before the first write, a reader has missed nothing of the step.
            const bool is_whole = event.kind == step || told.state_before.empty();
            told.steps.push_back(
                {snapshot.step, (is_whole ? words::whole_step : words::rest_of_step)(
                                    snapshot.step, names[snapshot.step_text])});
        }
        if (weight >= least) {
            told.steps.back().sentences.push_back(sentence_of(event, snapshot, names));
        }
        if (index + 1 == range.end || run.events[index + 1].kind == step) {
            told.steps.back().state = state_now();
        }
    }
    return told;
}

constexpr std::size_t room_for_events = 24;
constexpr std::size_t room_for_steps = 120;

ToldRun tell_in_fitting_detail(const trace::Trace& run, course::EventRange range) {
    constexpr std::size_t most_sentences_in_detail = 20;
    const ToldRun in_detail = tell(run, range, Weight::detail);
    std::size_t sentences = 0;
    for (const ToldStep& told : in_detail.steps) {
        sentences += told.sentences.size();
    }
    return sentences <= most_sentences_in_detail ? in_detail : tell(run, range, Weight::main);
}

std::string all_words_of(const ToldStep& told) {
    std::string words = told.heading;
    for (const std::string& sentence : told.sentences) {
        words += '\n' + sentence;
    }
    return words;
}

void print_events(PagePrinter& out, const std::vector<std::string>& sentences) {
    text::fold_repetition(
        sentences, room_for_events,
        [&](std::size_t index) { out.wrap(sentences[index], "    - "); },
        [&](std::size_t /*first*/, std::size_t count) {
            out.wrap(Style::dim, words::like_events(count), "      ");
        });
}

}  // namespace

void print_stage(PagePrinter& out, const trace::Trace& run, course::EventRange range) {
    const ToldRun told = tell_in_fitting_detail(run, range);
    std::map<trace::Id, std::string> printed;
    const auto print_if_changed = [&](const ToldState& state) {
        for (const auto& [channel, line] : state) {
            if (std::exchange(printed[channel], line) != line && !line.empty()) {
                out.fields(Style::bold, line, "    = ");
            }
        }
    };
    if (!told.state_before.empty()) {
        out.line(Style::cyan, words::so_far);
        print_if_changed(told.state_before);
    }
    std::vector<std::string> words(told.steps.size());
    std::ranges::transform(told.steps, words.begin(), all_words_of);
    text::fold_repetition(
        words, room_for_steps,
        [&](std::size_t index) {
            out.wrap(Style::cyan, told.steps[index].heading, "  ");
            print_events(out, told.steps[index].sentences);
            print_if_changed(told.steps[index].state);
        },
        [&](std::size_t first, std::size_t count) {
            out.folded_steps(told.steps[first].number, told.steps[first + count - 1].number, "  ");
        });
    out.line();
}

void print_both(PagePrinter& out, const trace::Trace& first, course::EventRange range,
                const trace::Trace& second, course::EventRange second_range) {
    out.wrap(Style::bold, words::first_run(first.header.title, first.header.netty));
    print_stage(out, first, range);
    out.wrap(Style::bold, words::second_run(second.header.title, second.header.netty));
    print_stage(out, second, second_range);
    out.block(outcome_table(first, second));
}

}  // namespace highwater::printing
