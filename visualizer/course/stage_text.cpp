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

struct ToldStep {
    std::string heading;
    std::vector<std::string> sentences;
    std::string state;
};

enum class Weight : std::uint8_t { none, detail, main };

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
        case message_freed:
        case task_finished:
        case entry_recycled:
        case write_loop_began:
        case spins_left_set:
        case loop_asleep: return Weight::none;
        case write_called:
        case entry_created:
        case entry_next_set:
        case entry_progressed:
        case flushed_entry_set:
        case unflushed_entry_set:
        case tail_entry_set:
        case flushed_count_set:
        case flush_forced:
        case peer_read: return Weight::detail;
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

std::string entries_in_words(const std::vector<trace::Id>& messages) {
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
    std::vector<trace::Id> flushed;
    std::vector<trace::Id> unflushed;
    for (const trace::EntryState& entry : channel.entries) {
        const bool is_flushed = channel.unflushed_entry == 0 || entry.id < channel.unflushed_entry;
        (is_flushed ? flushed : unflushed).push_back(entry.message);
    }
    return fmt::format("flushed [{}]  unflushed [{}]  pending {}{}  sent {}",
                       entries_in_words(flushed), entries_in_words(unflushed),
                       grouped(channel.pending), channel.writable() ? "" : " (unwritable)",
                       grouped(channel.socket.sent));
}

std::vector<ToldStep> tell(const trace::Trace& run, EventRange range, Weight least) {
    const text::Names names(run);
    std::vector<ToldStep> steps;
    trace::Snapshot snapshot;
    trace::Id channel = 0;
    for (std::size_t index = 0; index < range.end; ++index) {
        const trace::Event& event = run.events[index];
        snapshot.apply(event);
        channel = event.channel != 0 ? event.channel : channel;
        if (index < range.begin || (steps.empty() && event.kind == loop_asleep)) {
            continue;
        }
        if (event.kind == step || steps.empty()) {
            steps.push_back(
                {fmt::format("Step {}{}: {}", snapshot.step, event.kind == step ? "" : " goes on",
                             names[snapshot.step_text])});
        }
        if (weight_of(event, snapshot, names) >= least) {
            steps.back().sentences.push_back(text::narrate(event, snapshot, names));
        }
        if (channel != 0 && (index + 1 == range.end || run.events[index + 1].kind == step)) {
            steps.back().state = state_of(snapshot.channels[channel]);
        }
    }
    return steps;
}

/// Calls `print` for the first and last `kept` items, and `skip` with the count of the others.
template <typename Item>
void both_ends(const std::vector<Item>& items, std::size_t kept, const auto& print,
               const auto& skip) {
    const std::size_t skipped = items.size() > 2 * kept + 1 ? items.size() - 2 * kept : 0;
    for (std::size_t index = 0; index < items.size(); ++index) {
        if (index < kept || index >= kept + skipped) {
            print(items[index]);
        } else if (index == kept) {
            skip(skipped);
        }
    }
}

std::vector<std::pair<std::string, std::string>> outcome_of(const trace::Trace& run) {
    std::int64_t peak = 0;
    std::int64_t calls = 0;
    std::int64_t sent = 0;
    std::int64_t succeeded = 0;
    std::int64_t failed = 0;
    for (const trace::Event& event : run.events) {
        if (event.kind == pending_changed) {
            peak = std::max(peak, event.values[0]);
        } else if (event.kind == socket_sent || event.kind == socket_sent_file) {
            ++calls;
            sent += std::max<std::int64_t>(event.values[2], 0);
        } else if (event.kind == promise_done && event.message != 0) {
            ++(run.tables.name(event.values[0]) == "ok" ? succeeded : failed);
        }
    }
    return {{"In the end", run.header.title},       {"Netty", run.header.netty},
            {"Most pending", grouped(peak)},        {"System calls", grouped(calls)},
            {"Bytes sent", grouped(sent)},          {"Writes that succeeded", grouped(succeeded)},
            {"Writes that failed", grouped(failed)}};
}

}  // namespace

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

void print_stage(PagePrinter& out, const trace::Trace& run, EventRange range) {
    constexpr std::size_t most_sentences_in_detail = 16;
    std::vector<ToldStep> steps = tell(run, range, Weight::detail);
    std::size_t sentences = 0;
    for (const ToldStep& told : steps) {
        sentences += told.sentences.size();
    }
    const bool in_detail = sentences <= most_sentences_in_detail;
    if (!in_detail) {
        steps = tell(run, range, Weight::main);
    }
    const auto print_step = [&](const ToldStep& told) {
        out.line(Style::cyan, "  " + told.heading);
        both_ends(
            told.sentences, in_detail ? most_sentences_in_detail : 4,
            [&](const std::string& sentence) { out.wrap(sentence, "    - "); },
            [&](std::size_t count) {
                out.line(fmt::format("      ({} more events)", grouped(count)));
            });
        if (!told.state.empty()) {
            out.line(Style::bold, "    = " + told.state);
        }
    };
    both_ends(steps, 3, print_step, [&](std::size_t count) {
        out.line(fmt::format("  ({} more steps)", grouped(count)));
    });
    out.line();
}

}  // namespace highwater::course
