#include "visualizer/course/stage_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <vector>

#include "highwater/trace/snapshot.hpp"
#include "visualizer/text/narration.hpp"
#include "visualizer/text/numbers.hpp"

namespace highwater::course {
namespace {

using text::grouped;
using text::Style;
using enum trace::EventKind;

/// A landmark is told even from the middle of a long step.
enum class Weight : std::uint8_t { none, detail, main, landmark };

struct Sentence {
    std::string text;
    Weight weight;
};

struct ToldStep {
    std::string heading;
    std::vector<Sentence> sentences;
    std::string state;
};

/// A step's heading says what was called, and the state that ends it sums the details up.
Weight weight_of(const trace::Event& event, const trace::Snapshot& after,
                 const text::Names& names) {
    const auto [first, second, third] = event.values;
    const auto main_if = [](bool condition) { return condition ? Weight::main : Weight::none; };
    switch (event.kind) {
        case step:
        case flush_called:
        case close_called:
        case listener_called:
        case task_finished:
        case entry_recycled:
        case write_loop_began:
        case spins_left_set:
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
        case peer_read: return Weight::detail;
        case unwritable_changed:
        case writability_fired: return Weight::landmark;
        case promise_done: return names[first] == "ok" ? Weight::main : Weight::landmark;
        case tail_entry_set: return first == 0 ? Weight::main : Weight::detail;
        case loop_woken: return main_if(second != 0);
        case pool_taken:
        case pool_returned:
        case pool_dropped: return main_if(names[first] != "Entry");
        case handler_entered:
        case handler_skipped:
            return main_if(first == static_cast<std::int64_t>(trace::Operation::write) &&
                           after.channels.at(event.channel).handlers.size() > 3);
        default: return Weight::main;
    }
}

/// The messages of at most `count` entries, following `next` from the entry `first`.
std::string chain_in_words(const trace::ChannelState& channel, trace::Id first, std::size_t count) {
    std::vector<trace::Id> messages;
    for (const trace::EntryState* entry = channel.find_entry(first);
         entry != nullptr && messages.size() < count; entry = channel.find_entry(entry->next)) {
        messages.push_back(entry->message);
    }
    if (messages.size() > 4) {
        return fmt::format("m{} ... m{}", messages.front(), messages.back());
    }
    std::string words;
    for (const trace::Id message : messages) {
        words += fmt::format("{}m{}", words.empty() ? "" : " ", message);
    }
    return words;
}

std::string state_of(const trace::ChannelState& channel) {
    const auto flushed = static_cast<std::size_t>(channel.flushed_count);
    return fmt::format("flushed [{}]  unflushed [{}]  pending {}{}  sent {}",
                       chain_in_words(channel, channel.flushed_entry, flushed),
                       chain_in_words(channel, channel.unflushed_entry, channel.entries.size()),
                       grouped(channel.pending), channel.writable() ? "" : " (unwritable)",
                       grouped(channel.socket.sent));
}

std::vector<ToldStep> tell(const trace::Trace& run, EventRange range, Weight least) {
    const text::Names names(run);
    std::vector<ToldStep> steps;
    trace::Snapshot snapshot;
    trace::Id channel = 0;  // The one last written to; until then, the first.
    for (std::size_t index = 0; index < range.end; ++index) {
        const trace::Event& event = run.events[index];
        snapshot.apply(event);
        if (channel == 0 || event.kind == pending_changed) {
            channel = event.channel;
        }
        if (index < range.begin || (steps.empty() && event.kind == loop_asleep)) {
            continue;
        }
        if (event.kind == step || steps.empty()) {
            steps.push_back(
                {fmt::format("Step {}{}: {}", snapshot.step, event.kind == step ? "" : " goes on",
                             names[snapshot.step_text])});
        }
        if (event.kind == unwritable_changed && !steps.back().sentences.empty()) {
            steps.back().sentences.back().weight = Weight::landmark;  // What crossed the mark.
        }
        if (const Weight weight = weight_of(event, snapshot, names); weight >= least) {
            steps.back().sentences.push_back({text::narrate(event, snapshot, names), weight});
        }
        if (channel != 0 && (index + 1 == range.end || run.events[index + 1].kind == step)) {
            steps.back().state = state_of(snapshot.channels[channel]);
        }
    }
    return steps;
}

/// Prints the first and last `kept` items and the first few landmarks, and counts the others.
template <typename Item>
void abridge(const std::vector<Item>& items, std::size_t kept, const auto& is_landmark,
             const auto& print, const auto& skip) {
    int landmarks_left = 9;
    std::size_t skipped = 0;
    for (std::size_t index = 0; index < items.size(); ++index) {
        const bool is_at_an_end = index < kept || index + kept >= items.size();
        if (!is_at_an_end && !(is_landmark(items[index]) && landmarks_left-- > 0)) {
            ++skipped;
            continue;
        }
        if (skipped == 1) {
            print(items[index - 1]);
        } else if (skipped > 1) {
            skip(skipped);
        }
        skipped = 0;
        print(items[index]);
    }
}

std::vector<std::pair<std::string, std::string>> outcome_of(const trace::Trace& run) {
    std::int64_t peak = 0;
    std::int64_t calls = 0;
    std::int64_t sent = 0;
    std::int64_t succeeded = 0;
    std::int64_t failed = 0;
    std::int64_t tasks_made = 0;
    for (const trace::Event& event : run.events) {
        if (event.kind == pending_changed) {
            peak = std::max(peak, event.values[0]);
        } else if (event.kind == socket_sent || event.kind == socket_sent_file) {
            ++calls;
            sent += std::max<std::int64_t>(event.values[2], 0);
        } else if (event.kind == promise_done && event.message != 0) {
            ++(run.tables.name(event.values[0]) == "ok" ? succeeded : failed);
        } else if (event.kind == pool_taken && run.tables.name(event.values[0]) == "WriteTask") {
            tasks_made += event.values[2] == 0 ? 1 : 0;
        }
    }
    return {{"In the end", run.header.title},        {"Netty", run.header.netty},
            {"Most pending", grouped(peak)},         {"System calls", grouped(calls)},
            {"Bytes sent", grouped(sent)},           {"Writes that succeeded", grouped(succeeded)},
            {"Writes that failed", grouped(failed)}, {"Write tasks made", grouped(tasks_made)}};
}

void print_outcomes(PagePrinter& out, const trace::Trace& left, const trace::Trace& right) {
    const auto lefts = outcome_of(left);
    const auto rights = outcome_of(right);
    Block table{.kind = Block::Kind::table};
    for (std::size_t row = 0; row < lefts.size(); ++row) {
        table.rows.push_back(
            {Text{{lefts[row].first}}, Text{{lefts[row].second}}, Text{{rights[row].second}}});
    }
    out.block(table);
}

}  // namespace

void print_stage(PagePrinter& out, const trace::Trace& run, EventRange range) {
    constexpr std::size_t most_sentences_in_detail = 20;
    std::vector<ToldStep> steps = tell(run, range, Weight::detail);
    std::size_t sentences = 0;
    for (const ToldStep& told : steps) {
        sentences += told.sentences.size();
    }
    const bool in_detail = sentences <= most_sentences_in_detail;
    if (!in_detail) {
        steps = tell(run, range, Weight::main);
    }
    const auto is_landmark = [](const Sentence& one) { return one.weight == Weight::landmark; };
    const auto print_step = [&](const ToldStep& told) {
        out.line(Style::cyan, "  " + told.heading);
        abridge(
            told.sentences, in_detail ? most_sentences_in_detail : 4, is_landmark,
            [&](const Sentence& sentence) { out.wrap(sentence.text, "    - "); },
            [&](std::size_t count) {
                out.line(fmt::format("      ({} more events)", grouped(count)));
            });
        if (!told.state.empty()) {
            out.line(Style::bold, "    = " + told.state);
        }
    };
    const auto has_landmark = [&](const ToldStep& told) {
        return std::ranges::any_of(told.sentences, is_landmark);
    };
    abridge(steps, 3, has_landmark, print_step,
            [&](std::size_t count) { out.line(fmt::format("  ({} more steps)", grouped(count))); });
    out.line();
}

void print_both(PagePrinter& out, const trace::Trace& first, EventRange range,
                const trace::Trace& second, EventRange second_range) {
    const auto print_one = [&](std::string_view which, const trace::Trace& run, EventRange part) {
        out.line(Style::bold, fmt::format("The {} run, {}, on Netty {}", which, run.header.title,
                                          run.header.netty));
        print_stage(out, run, part);
    };
    print_one("first", first, range);
    print_one("second", second, second_range);
    print_outcomes(out, first, second);
}

}  // namespace highwater::course
