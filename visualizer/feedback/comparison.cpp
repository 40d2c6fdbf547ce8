#include "visualizer/feedback/comparison.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <utility>
#include <vector>

#include "highwater/trace/list_survey.hpp"
#include "highwater/trace/schema.hpp"
#include "visualizer/course/event_pattern.hpp"
#include "visualizer/course/moment.hpp"
#include "visualizer/text/check_words.hpp"
#include "visualizer/text/java_frames.hpp"
#include "visualizer/text/numbers.hpp"

namespace highwater::feedback {
namespace {

using trace::Id;
using trace::Trace;

/// What happened, without when, or which line did it.
std::string essence(const Trace& run, std::size_t index) {
    const trace::Event& event = run.events[index];
    const trace::KindSchema& schema = schema_of(event.kind);
    std::string text = fmt::format("{} {} {} {}", schema.name, run.tables.name(event.thread),
                                   event.channel, event.subject);
    for (const trace::Field& field : schema.fields) {
        text += field.key.empty() ? "" : " " + course::field_of(event, field.key, run.tables);
    }
    return text;
}

/// The first event in `range` that has no partner in `other_range`.
std::optional<std::size_t> first_unmatched(const Trace& run, course::EventRange range,
                                           const Trace& other, course::EventRange other_range) {
    std::map<std::string, int> partners;
    for (std::size_t index = other_range.begin; index < other_range.end; ++index) {
        ++partners[essence(other, index)];
    }
    for (std::size_t index = range.begin; index < range.end; ++index) {
        if (--partners[essence(run, index)] < 0) {
            return index;
        }
    }
    return std::nullopt;
}

/// One channel at one moment, in words.
class ChannelView {
public:
    using Row = std::pair<std::string_view, std::string>;

    ChannelView(const Trace& run, std::size_t event_count, Id channel)
        : is_java_(text::is_of_a_jvm(run.tables)) {
        trace::Snapshot snapshot;
        for (std::size_t index = 0; index < event_count; ++index) {
            const trace::Event& event = run.events[index];
            snapshot.apply(event);
            if (event.kind == trace::EventKind::entry_created) {
                messages_[event.subject] = event.message;
            }
        }
        state_ = std::move(snapshot.channels[channel]);
        if (snapshot.channels.size() > 1) {
            title_ = state_.identity.name != 0 ? run.tables.name(state_.identity.name)
                                               : fmt::format("channel {}", channel);
        }
    }

    /// Empty if the run has no other channel.
    [[nodiscard]] const std::string& title() const { return title_; }

    [[nodiscard]] std::vector<Row> rows() const {
        const Id first = state_.flushed_entry != 0 ? state_.flushed_entry : state_.unflushed_entry;
        return {{words::row_list, in_words(follow_links(state_, first))},
                {is_java_ ? "flushedEntry" : "flushed_entry", name_of(state_.flushed_entry)},
                {is_java_ ? "unflushedEntry" : "unflushed_entry", name_of(state_.unflushed_entry)},
                {is_java_ ? "tailEntry" : "tail_entry", name_of(state_.tail_entry)},
                {"flushed", text::grouped(state_.flushed_count)},
                {"pending", text::grouped(state_.pending)},
                is_java_ ? Row{"isWritable()", fmt::format("{}", state_.writable())}
                         : Row{"unwritable", fmt::format("{:#x}", state_.unwritable_bits)},
                {"OP_WRITE", state_.socket.op_write ? words::is_set : words::is_clear},
                {words::row_bytes_sent, text::grouped(state_.socket.sent)}};
    }

    [[nodiscard]] std::optional<std::string> cycle() const {
        // Only a link that does not lead to a younger entry can close a circle.
        for (const trace::EntryState& entry : state_.entries) {
            if (entry.next != 0 && entry.next <= entry.id) {
                if (const trace::Chain chain = follow_links(state_, entry.next); chain.is_cycle) {
                    return in_words(chain);
                }
            }
        }
        return std::nullopt;
    }

private:
    [[nodiscard]] std::string in_words(const trace::Chain& chain) const {
        constexpr std::size_t most_shown = 4;
        std::string text;
        for (std::size_t index = 0; index < std::min(chain.links.size(), most_shown + 1); ++index) {
            text += (index < most_shown ? name_of(chain.links[index].entry->id) : "...") + " -> ";
        }
        return text + name_of(chain.end);
    }

    [[nodiscard]] std::string name_of(Id entry) const {
        const auto message = messages_.find(entry);
        if (message == messages_.end()) {
            return "null";
        }
        const std::string name = fmt::format("m{}", message->second);
        return state_.find_entry(entry) != nullptr ? name : words::recycled(name);
    }

    bool is_java_;
    std::string title_;
    trace::ChannelState state_;
    std::map<Id, Id> messages_;  // By entry.
};

/// Zero if there is none.
Id latest_channel(const Trace& run) {
    const auto found = std::find_if(run.events.rbegin(), run.events.rend(),
                                    [](const trace::Event& event) { return event.channel != 0; });
    return found != run.events.rend() ? found->channel : 0;
}

}  // namespace

Difference first_difference(const Trace& run, const Trace& reference) {
    if (reference.events.empty()) {
        return {run.events.size()};
    }
    const std::vector<course::EventRange> steps = course::steps_of(run);
    const std::vector<course::EventRange> wanted_steps = course::steps_of(reference);
    for (std::size_t step = 0; step < std::min(steps.size(), wanted_steps.size()); ++step) {
        const course::EventRange mine = steps[step];
        const course::EventRange wanted = wanted_steps[step];
        const auto extra = first_unmatched(run, mine, reference, wanted);
        const auto missing = first_unmatched(reference, wanted, run, mine);
        if (extra || missing) {
            const std::size_t gap = mine.begin + (missing.value_or(wanted.end) - wanted.begin);
            return {extra.value_or(std::min(gap, mine.end)), missing};
        }
    }
    for (std::size_t at = 0; at < std::min(run.events.size(), reference.events.size()); ++at) {
        if (essence(run, at) != essence(reference, at)) {
            return {at, at};
        }
    }
    return {run.events.size()};
}

std::string side_by_side(const Trace& run, const Trace& reference) {
    const Id channel = latest_channel(run);
    const std::size_t step = course::steps_of(run).size() - 1;
    const std::vector<course::EventRange> wanted_steps = course::steps_of(reference);
    if (channel == 0 || reference.events.empty() || step >= wanted_steps.size()) {
        return "";
    }
    const ChannelView at_failure(run, run.events.size(), channel);
    const auto mine = at_failure.rows();
    const auto wanted = ChannelView(reference, wanted_steps[step].end, channel).rows();
    std::vector<std::array<std::string_view, 3>> rows{
        {at_failure.title(), words::column_mine, words::column_wanted}};
    std::size_t width = rows.front()[1].size();
    for (std::size_t row = 0; row < mine.size(); ++row) {
        if (mine[row].second != wanted[row].second) {
            rows.push_back({mine[row].first, mine[row].second, wanted[row].second});
            width = std::max(width, mine[row].second.size());
        }
    }
    std::string table;
    for (const auto& [label, yours, theirs] : rows) {
        table += fmt::format("{:16} {:{}}   {}\n", label, yours, width, theirs);
    }
    return rows.size() > 1 ? table : "";
}

std::optional<std::string> find_cycle(const Trace& run) {
    return ChannelView(run, run.events.size(), latest_channel(run)).cycle();
}

}  // namespace highwater::feedback
