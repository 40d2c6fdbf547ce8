#include "visualizer/printing/state_line.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "highwater/trace/list_survey.hpp"
#include "highwater/trace/whereabouts.hpp"
#include "visualizer/text/numbers.hpp"
#include "visualizer/text/stage_words.hpp"
#include "visualizer/text/state_words.hpp"

namespace highwater::printing {
namespace {

using trace::Aspect;

void add_field(std::string& line, std::string_view field) {
    line.append(line.empty() || field.empty() ? "" : "  ").append(field);
}

std::string figure_if(bool is_known, std::int64_t number) {
    return is_known ? text::grouped(number) : std::string(words::unknown);
}

/// The messages of at most `count` entries, following `next` from the entry `first`.
std::string chain_in_words(const trace::ChannelState& channel, trace::Id first, std::size_t count) {
    const std::vector<trace::Chain::Link> links = follow_links(channel, first, count).links;
    const auto lacks_name = [](trace::Chain::Link link) { return link.entry->message == 0; };
    if (std::ranges::any_of(links, lacks_name)) {
        return words::state::only_counted(links.size());
    }
    if (links.size() > 4) {
        return fmt::format("m{} ... m{}", links.front().entry->message,
                           links.back().entry->message);
    }
    std::string names;
    for (const trace::Chain::Link& link : links) {
        names += fmt::format("{}m{}", names.empty() ? "" : " ", link.entry->message);
    }
    return names;
}

std::string list_in_words(const trace::ChannelState& channel) {
    if (!channel.known.has(Aspect::list)) {
        return std::string(words::state::list_unknown);
    }
    const auto part = [&channel](trace::Place place, trace::Id first, std::size_t count) {
        std::string listed = chain_in_words(channel, first, count);
        const std::int64_t others = channel.unlisted.at(static_cast<std::size_t>(place)).messages;
        if (others == 0) {
            return listed;
        }
        return listed.empty() ? words::state::only_counted(others)
                              : words::state::counted_and_listed(others, listed);
    };
    std::string line = words::state::flushed(part(trace::Place::flushed, channel.flushed_entry,
                                                  static_cast<std::size_t>(channel.flushed_count)));
    add_field(line, words::state::unflushed(part(trace::Place::unflushed, channel.unflushed_entry,
                                                 channel.entries.size())));
    return line;
}

std::string counter_in_words(const trace::ChannelState& channel) {
    const std::string pending = figure_if(channel.known.has(Aspect::counter), channel.pending);
    if (!channel.known.has(Aspect::writability)) {
        return words::state::writability_unknown(pending);
    }
    return (channel.writable() ? words::state::pending : words::state::unwritable)(pending);
}

/// Empty if the counter is near enough to the truth.
std::string holding_in_words(trace::Held held, std::int64_t pending) {
    constexpr std::int64_t least_worth_telling = 4096;
    const auto dwarfs = [](std::int64_t one, std::int64_t other) {
        return one >= least_worth_telling && one / 2 > other;
    };
    if (!held.is_all) {
        return dwarfs(held.bytes, pending) ? words::state::held_at_least(held.bytes) : "";
    }
    return dwarfs(held.bytes, pending) || dwarfs(pending, held.bytes)
               ? words::state::really_held(held.bytes)
               : "";
}

/// Those of the executors that serve the channel; empty if they have none.
std::string tasks_in_words(const trace::Snapshot& snapshot, const trace::ChannelState& channel) {
    std::set<trace::NameId> serving{channel.loop};
    for (const trace::HandlerState& handler : channel.handlers) {
        serving.insert(handler.executor != 0 ? handler.executor : channel.loop);
    }
    std::int64_t tasks = 0;
    bool is_known = true;
    for (const trace::NameId name : serving) {
        const trace::ExecutorState& executor = snapshot.executor(name);
        is_known = is_known && executor.unlisted != trace::not_known;
        tasks += std::ssize(executor.queue) + executor.unlisted;
    }
    return is_known && tasks == 0 ? "" : words::state::tasks(figure_if(is_known, tasks));
}

}  // namespace

std::string state_line(const trace::Snapshot& snapshot, trace::Id channel) {
    const trace::ChannelState& state = snapshot.channel(channel);
    std::string line = list_in_words(state);
    add_field(line, counter_in_words(state));
    add_field(line, holding_in_words(held_by(snapshot, channel, state), state.pending));
    if (state.known.has(Aspect::reads) && !state.input.auto_read) {
        add_field(line, words::state::auto_read_off);
    }
    add_field(line,
              words::state::sent(figure_if(state.known.has(Aspect::sends), state.socket.sent)));
    add_field(line, tasks_in_words(snapshot, state));
    return line;
}

std::string waiting_threads(const trace::Snapshot& snapshot, const text::Names& names) {
    std::string line;
    for (const auto& [name, thread] : snapshot.thread_states) {
        if (const trace::NameId holder = snapshot.blocker_of(name); holder != 0) {
            add_field(line, words::state::waits_for_lock(names[name], names[holder]));
        } else if (thread.wait && !thread.is_signalled) {
            add_field(line,
                      words::state::waits.at(static_cast<std::size_t>(*thread.wait))(names[name]));
        }
    }
    return line;
}

std::vector<trace::Id> fullest(const trace::Snapshot& snapshot, std::vector<trace::Id> channels,
                               std::size_t most) {
    std::ranges::sort(channels);
    channels.erase(std::unique(channels.begin(), channels.end()), channels.end());
    std::vector<std::pair<std::int64_t, trace::Id>> ranked;
    for (const trace::Id id : channels) {
        const trace::ChannelState& channel = snapshot.channel(id);
        ranked.emplace_back(held_by(snapshot, id, channel).or_count(channel.pending), id);
    }
    std::ranges::stable_sort(ranked, std::greater(), [](const auto& one) { return one.first; });
    channels.resize(std::min(most, channels.size()));
    std::ranges::transform(ranked.begin(), ranked.begin() + std::ssize(channels), channels.begin(),
                           [](const auto& one) { return one.second; });
    return channels;
}

bool is_named(const trace::Snapshot& snapshot, trace::Id channel) {
    const auto found = snapshot.channels.find(channel);
    return found != snapshot.channels.end() &&
           (found->second.identity.name != 0 || found->second.identity.remote != 0);
}

}  // namespace highwater::printing
