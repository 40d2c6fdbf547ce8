#include "lessons/support/figures.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <map>
#include <span>
#include <vector>

#include "highwater/trace/snapshot.hpp"
#include "visualizer/base/strings.hpp"
#include "visualizer/base/user_error.hpp"
#include "visualizer/course/event_pattern.hpp"
#include "visualizer/course/moment.hpp"

namespace highwater::course {
namespace {

using trace::Event;
using Events = std::span<const Event>;

/// Of the channel that was written to last; before any write, of the latest to be set up.
std::map<std::string, std::string, std::less<>> state_after(Events events) {
    trace::Snapshot snapshot;
    trace::Id latest = 0;
    bool is_written_to = false;
    std::int64_t peak = 0;
    for (const Event& event : events) {
        snapshot.apply(event);
        is_written_to |= event.kind == trace::EventKind::write_called;
        if (event.kind == trace::EventKind::write_called ||
            (!is_written_to && event.channel != 0)) {
            latest = event.channel;
        }
        peak = event.kind == trace::EventKind::pending_changed ? std::max(peak, event.values[0])
                                                               : peak;
    }
    const trace::ChannelState& channel = snapshot.channels[latest];
    std::size_t tasks = 0;
    for (const auto& [name, executor] : snapshot.executors) {
        tasks += executor.queue.size();
    }
    const auto entry = [&](trace::Id id) {
        const trace::EntryState* found = channel.find_entry(id);
        return found != nullptr ? fmt::format("m{}", found->message) : "null";
    };
    const trace::EntryState* first = channel.find_entry(channel.flushed_entry);
    const auto text = [](auto value) { return fmt::format("{}", value); };
    return {{"pending", text(channel.pending)},
            {"peak_pending", text(peak)},
            {"pending_in_tasks", text(channel.pending_in_tasks)},
            {"writable", text(channel.writable())},
            {"unwritable_word", text(channel.unwritable_bits)},
            {"low_mark", text(channel.low_mark)},
            {"high_mark", text(channel.high_mark)},
            {"entry_overhead", text(channel.entry_overhead)},
            {"task_overhead", text(channel.task_overhead)},
            {"entries", text(channel.entries.size())},
            {"flushed", text(channel.flushed_count)},
            {"flushed_entry", entry(channel.flushed_entry)},
            {"unflushed_entry", entry(channel.unflushed_entry)},
            {"tail_entry", entry(channel.tail_entry)},
            {"unsent", text(first != nullptr ? first->total - first->accepted : 0)},
            {"tasks", text(tasks)},
            {"sent", text(channel.socket.sent)},
            {"held", text(channel.socket.held)},
            {"op_write", text(channel.socket.op_write)},
            {"spins_used", text(channel.socket.spins_used)},
            {"gather_limit", text(channel.socket.gather_limit)}};
}

std::vector<Event> matching(std::string_view text, Events events, const trace::Tables& tables) {
    const EventPattern pattern(text);
    std::vector<Event> found;
    std::ranges::copy_if(events, std::back_inserter(found),
                         [&](const Event& event) { return pattern.matches(event, tables); });
    return found;
}

/// `text` reads "KIND.FIELD FILTERS".
std::vector<std::string> fields(std::string_view text, Events events, const trace::Tables& tables) {
    const std::string_view rest = after(text, ".").value_or("");
    const std::string pattern =
        fmt::format("{} {}", before(text, "."), after(rest, " ").value_or(""));
    std::vector<std::string> values;
    for (const Event& event : matching(pattern, events, tables)) {
        values.push_back(field_of(event, before(rest, " "), tables));
    }
    if (values.empty()) {
        throw UserError(fmt::format(R"(no event so far matches "{}")", text));
    }
    return values;
}

/// The handlers that a message has passed through.
std::vector<std::string> path_of(std::string_view message, Events events,
                                 const trace::Tables& tables) {
    std::vector<std::string> names;
    const std::string entered = fmt::format("handler_entered operation=write message={}", message);
    for (const Event& event : matching(entered, events, tables)) {
        const std::string added = fmt::format("handler_added.name subject={}", event.subject);
        names.push_back(fields(added, events, tables).back());
    }
    return names;
}

/// The latest text of the program's note of that name.
std::string noted(std::string_view name, Events events, const trace::Tables& tables) {
    std::vector<Event> notes = matching("value_noted", events, tables);
    std::erase_if(notes, [&](const Event& note) { return field_of(note, "name", tables) != name; });
    if (notes.empty()) {
        throw UserError(fmt::format(R"(the program has noted no "{}" so far)", name));
    }
    return field_of(notes.back(), "text", tables);
}

std::string joined(const std::vector<std::string>& words) {
    std::string text;
    for (const std::string& word : words) {
        text += word + " ";
    }
    return std::string(trimmed(text));
}

std::string plain_word(std::string word) {
    constexpr std::array numbers{"zero", "one",   "two",   "three", "four", "five",
                                 "six",  "seven", "eight", "nine",  "ten"};
    const std::map<std::string, std::string> synonyms{
        {"none", "0"}, {"once", "1"}, {"twice", "2"}, {"yes", "true"}, {"no", "false"}};
    if (const auto* found = std::ranges::find(numbers, word); found != numbers.end()) {
        return std::to_string(found - numbers.begin());
    }
    if (const auto number = leading_number(word)) {
        return std::to_string(*number);
    }
    return synonyms.contains(word) ? synonyms.at(word) : word;
}

std::vector<std::string> plain_words(std::string_view prose) {
    std::string letters;
    for (const char letter : prose) {
        const auto code = static_cast<unsigned char>(letter);
        if (letter != ',') {
            const bool in_word = std::isalnum(code) != 0 || letter == '_' || letter == '-';
            letters += in_word ? static_cast<char>(std::tolower(code)) : ' ';
        }
    }
    std::vector<std::string> words;
    for (const std::string_view word : split(letters, ' ')) {
        if (!word.empty()) {
            words.push_back(plain_word(std::string(word)));
        }
    }
    return words;
}

}  // namespace

std::string measure(std::string_view quantity, const trace::Trace& run, std::size_t event_count) {
    const Events events = Events(run.events).first(event_count);
    const std::string_view verb = before(quantity, " ");
    const std::string_view rest = after(quantity, " ").value_or("");
    if (verb == "count") {
        return std::to_string(matching(rest, events, run.tables).size());
    }
    if (verb == "first" || verb == "last") {
        const std::vector<std::string> values = fields(rest, events, run.tables);
        return verb == "first" ? values.front() : values.back();
    }
    if (verb == "all") {
        return joined(fields(rest, events, run.tables));
    }
    if (verb == "path") {
        return joined(path_of(rest, events, run.tables));
    }
    if (verb == "noted") {
        return noted(rest, events, run.tables);
    }
    const auto state = state_after(events);
    if (const auto found = state.find(quantity); found != state.end()) {
        return found->second;
    }
    throw UserError(fmt::format(R"("{}" is not a quantity)", quantity));
}

bool states(std::string_view prose, std::string_view value) {
    const std::vector<std::string> words = plain_words(prose);
    return !std::ranges::search(words, plain_words(value)).empty();
}

std::string picture_comment(const Lesson& lesson, const Stage& stage) {
    const trace::Trace run = record_run(lesson, stage.run);
    std::string comment;
    for (const text::PartName& name : text::part_names) {
        comment += stage.parts.contains(name.part) ? fmt::format("{} ", name.id) : "";
    }
    comment += fmt::format("of {} at {}:", stage.run, stage.to);
    for (const auto& [name, value] : state_after(Events(run.events).first(locate(stage.to, run)))) {
        comment += fmt::format(" {}={}", name, value);
    }
    return comment + ".";
}

}  // namespace highwater::course
