#include "visualizer/dump/testimony.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>
#include <set>
#include <unordered_set>
#include <utility>

#include "highwater/trace/statements.hpp"
#include "visualizer/dump/trace_maker.hpp"

namespace highwater::dump {
namespace {

using enum trace::EventKind;
using trace::Place;
using trace::Statements;

constexpr std::size_t most_loops = 2000;
constexpr std::size_t most_shares = 20;
constexpr std::size_t names_in_a_remark = 6;

/// What the handlers of one channel hold.
struct InHandlers {
    Charged all;
    std::unordered_set<ObjectId> queues;
    bool is_whole = true;
};

class Testimony {
public:
    Testimony(const Census& census, const Classes& classes, const Stacks& stacks)
        : census_(census), classes_(classes), stacks_(stacks) {}

    trace::Trace give(std::vector<std::string> warnings) && {
        const Statements state(maker_.events, {});
        // A loop of which a damaged dump says nothing must not be taken for idle.
        state(checkpoint_began, warnings.empty());
        state_memory_limit(state);
        for (const auto& [id, loop] : census_.loops | std::views::take(most_loops)) {
            state_loop(state, id, loop);
        }
        const std::vector<ObjectId> ranked = fullest_first();
        for (const ObjectId id : ranked) {
            numbers_.emplace(id, static_cast<trace::Id>(numbers_.size() + 1));
        }
        std::size_t told = 0;
        for (; told < ranked.size() && maker_.events.size() < trace::max_events / 2; ++told) {
            state_channel(state.in(numbers_.at(ranked[told])), ranked[told]);
        }
        if (told < census_.channels.size()) {
            warnings.push_back(words::dump::too_many_channels(census_.channels.size(), told));
        }
        for (const std::string& warning : warnings) {
            state(recorder_noted, name(warning), true);
        }
        state_remarks(state);
        state(checkpoint_ended);
        return std::move(maker_).finish(common_version());
    }

private:
    trace::NameId name(std::string_view text) { return maker_.name(text); }

    // The service as a whole

    [[nodiscard]] std::string common_version() const {
        std::set<std::string> versions;
        for (const auto& [netty, copy] : census_.copies) {
            versions.insert(copy->version);
        }
        return versions.size() == 1 ? *versions.begin() : "";
    }

    void state_memory_limit(const Statements& state) const {
        std::int64_t least = 0;
        for (const auto& [netty, copy] : census_.copies) {
            if (copy->memory_limit > 0 && (least == 0 || copy->memory_limit < least)) {
                least = copy->memory_limit;
            }
        }
        state.when(least > 0, memory_limit_set, least);
    }

    void state_remarks(const Statements& state) {
        if (census_.channels.empty()) {
            state(recorder_noted, name(words::dump::no_open_channel), false);
        }
        std::string handlers;
        for (const std::string& handler : not_looked_into_ | std::views::take(names_in_a_remark)) {
            handlers += (handlers.empty() ? "" : ", ") + handler;
        }
        if (not_looked_into_.size() > names_in_a_remark) {
            handlers = words::dump::and_more(handlers, not_looked_into_.size() - names_in_a_remark);
        }
        if (!handlers.empty()) {
            state(recorder_noted, name(words::dump::not_looked_into(handlers)), false);
        }
    }

    // Loops

    void state_loop(const Statements& state, ObjectId id, const Census::Loop& loop) {
        const std::string given =
            loop.name->empty() ? std::string(words::dump::unnamed_thread) : *loop.name;
        const int count = ++threads_called_[given];
        const trace::NameId thread = name(count == 1 ? given : fmt::format("{} #{}", given, count));
        threads_.emplace(id, thread);
        for (const auto& [channel, queued] : loop.queue->by_channel) {
            queued_[channel] += queued;
        }
        const auto stack = stacks_.of(loop.executor.id_in("thread"), classes_);
        const std::int64_t tasks =
            loop.queue.is_whole() ? loop.queue->tasks.value_or(trace::not_known) : trace::not_known;
        if (!stack) {
            state.when(tasks > 0, loop_found, thread, tasks, false);
            return;
        }
        constexpr std::string_view base = "util.concurrent.SingleThreadEventExecutor";
        const std::string_view type = loop.executor.type()->ancestor(base)->name();
        const Activity activity =
            activity_of(loop.executor["thread"], *stack, type.substr(0, type.size() - base.size()));
        state(loop_found, thread, tasks, activity.is_asleep);
        if (!activity.is_asleep) {
            state.on(thread).at(maker_.site_of(activity.site),
                                maker_.frame_of(*stack))(thread_found);
        }
        if (activity.wait) {
            state.on(thread)(wait_began, *activity.wait, activity.is_timed);
        }
    }

    trace::NameId thread_of(ObjectId executor) const {
        const auto found = threads_.find(executor);
        return found != threads_.end() ? found->second : 0;
    }

    // Channels

    /// So that a limit cuts off only those that matter least.
    std::vector<ObjectId> fullest_first() {
        std::vector<std::pair<std::int64_t, ObjectId>> ranks;
        for (const auto& [id, channel] : census_.channels) {
            std::int64_t held = channel.buffer.number("totalPendingSize").value_or(0);
            trace::add(held, queued_[id].messages.load.bytes);
            for (const Handler& handler : *channel.handlers) {
                for (const Share& share : handler.shares) {
                    trace::add(held, held_in(share, id).load.bytes);
                }
            }
            ranks.emplace_back(held, id);
        }
        std::ranges::sort(ranks, std::greater());
        const auto ids = ranks | std::views::take(most_channels) | std::views::values;
        return {ids.begin(), ids.end()};
    }

    void state_channel(const Statements& state, ObjectId id) {
        const Census::Channel& channel = census_.channels.at(id);
        const Settings& settings = *channel.settings;
        const ObjectId loop = channel.object.id_in("eventLoop");
        const NettyCopy netty = channel.object.is(Sort::channel)
                                    ? *census_.copies.at(netty_of(channel.object))
                                    : NettyCopy{"", trace::not_known, trace::not_known};
        state(channel_found, thread_of(loop), netty.entry_overhead, netty.task_overhead);
        state(channel_named, name(settings.listens ? settings.local : ""), name(settings.local),
              name(settings.remote));
        state.when(settings.listens, channel_listens);
        if (const auto parent = numbers_.find(channel.object.id_in("parent"));
            parent != numbers_.end()) {
            state(channel_accepted, parent->second);
        }
        state_contents(state, id, channel);

        const auto pending = channel.is_detached ? 0 : channel.buffer.number("totalPendingSize");
        const auto word = channel.buffer.number("unwritable");
        state.when(settings.low_mark && settings.high_mark, marks_set,
                   settings.low_mark.value_or(0), settings.high_mark.value_or(0));
        state.when(pending.has_value(), pending_changed, pending.value_or(0), pending.value_or(0));
        state.when(word.has_value(), unwritable_changed, word.value_or(0), word.value_or(0));
        state.when(channel.is_detached, buffer_detached);
        state.when(channel.is_detached && channel.object.number("registered") == 0, socket_closed);
        state.when(settings.auto_read.has_value(), auto_read_set,
                   settings.auto_read.value_or(false));
        state.when(settings.op_write.has_value(), op_write_set, settings.op_write.value_or(false),
                   settings.op_write.value_or(false));
    }

    void state_contents(const Statements& state, ObjectId id, const Census::Channel& channel) {
        const auto loop = census_.loops.find(channel.object.id_in("eventLoop"));
        const bool knows_tasks = loop != census_.loops.end() && loop->second.queue.is_whole() &&
                                 loop->second.queue->tasks;
        const Queued& queued = queued_[id];
        const Entries& entries = *channel.entries;
        if (knows_tasks) {
            state_at(state, Place::tasks, queued.messages);
        } else if (channel.write_tasks > 0) {
            state(bytes_found, Place::tasks, channel.write_tasks, trace::not_known);
        }
        if ((channel.buffer || channel.is_detached) && channel.entries.is_whole() &&
            entries.is_sound) {
            state_at(state, Place::unflushed, entries.unflushed);
            state_at(state, Place::flushed, entries.flushed);
            state.when(entries.files.load.messages > 0, files_found, entries.files.load.messages,
                       weight_or_unknown(entries.files.load));
        } else if (channel.buffer && channel.buffer.id_in("unflushedEntry") == 0) {
            state(bytes_found, Place::flushed, channel.buffer.number("flushed").value_or(0),
                  trace::not_known);
        }
        InHandlers held = state_pipeline(state, id, channel);
        Charged all = held.all;
        all += queued.messages;
        all += entries.flushed;
        all += entries.unflushed;
        // A queue that no handler has in a field may be dead, unless its charge is otherwise
        // missing.
        Charged hidden;
        for (const ObjectId queue : channel.counted_queues) {
            if (channel.buffer.number("totalPendingSize") > all.charge &&
                !held.queues.contains(queue)) {
                hidden += census_.queues.held_for(queue, id);
            }
        }
        all += hidden;
        held.all += hidden;
        state.when(held.is_whole, bytes_found, Place::handlers, hidden.load.messages,
                   weight_or_unknown(hidden.load));
        state.when(held.all.charge != 0, charge_found, Place::handlers, held.all.charge);
        // A WriteTask that is in no queue is being filled in, or run.
        const bool is_steady = channel.write_tasks == queued.write_tasks;
        state.when(all.load.messages > 0 || queued.others > 0 || !is_steady, backlog_found,
                   queued.others, all.largest_charge, is_steady);
    }

    InHandlers state_pipeline(const Statements& state, ObjectId id,
                              const Census::Channel& channel) {
        InHandlers held{
            .all = {}, .queues = {}, .is_whole = channel.object && channel.handlers.is_whole()};
        trace::Id neighbour = 0;
        std::size_t place = 0;
        for (const Handler& handler : *channel.handlers) {
            // A handler's number is to have one name in the whole trace.
            const auto number =
                handler_numbers_.try_emplace({place++, handler.name}, handler_numbers_.size() + 1)
                    .first->second;
            const ObjectId executor =
                handler.executor != 0 ? handler.executor : channel.object.id_in("eventLoop");
            state.of(number).when(channel.handlers.is_whole(), handler_added, name(handler.name),
                                  std::exchange(neighbour, number), thread_of(executor));
            state_shares(state.of(number), id, handler, held);
        }
        return held;
    }

    void state_shares(const Statements& state, ObjectId id, const Handler& handler,
                      InHandlers& held) {
        std::vector<std::pair<Charged, const Share*>> shares;
        Charged sum;
        bool may_hold_more = handler.may_hold_more;
        for (const Share& share : handler.shares) {
            for (const ObjectId queue : share.queues) {
                held.queues.insert(queue);
                held.is_whole = held.is_whole && census_.queues.is_whole(queue);
                may_hold_more = may_hold_more || !census_.queues.is_known(queue);
            }
            sum += shares.emplace_back(held_in(share, id), &share).first;
        }
        state.when(sum.load.messages > 0, handler_holds, sum.load.messages,
                   weight_or_unknown(sum.load), sum.charge);
        std::ranges::stable_sort(shares, std::greater(),
                                 [](const auto& each) { return each.first.load.bytes; });
        for (const auto& [its, share] : shares | std::views::take(most_shares)) {
            state.when(its.load.messages > 0, holding_found, name(share->name), its.load.messages,
                       weight_or_unknown(its.load));
        }
        held.all += sum;
        if (may_hold_more) {
            not_looked_into_.insert(handler.name);
        }
    }

    Charged held_in(const Share& share, ObjectId channel) const {
        Charged held;
        for (const ObjectId queue : share.queues) {
            held += census_.queues.held_for(queue, channel);
        }
        return held;
    }

    static void state_at(const Statements& state, Place place, const Charged& there) {
        state(bytes_found, place, there.load.messages, weight_or_unknown(there.load));
        state.when(there.charge != 0, charge_found, place, there.charge);
    }

    const Census& census_;
    const Classes& classes_;
    const Stacks& stacks_;
    TraceMaker maker_;
    std::unordered_map<std::string, int> threads_called_;
    std::unordered_map<ObjectId, trace::NameId> threads_;  // By executor.
    std::unordered_map<ObjectId, trace::Id> numbers_;      // By channel.
    std::unordered_map<ObjectId, Queued> queued_;          // Likewise.
    std::map<std::pair<std::size_t, std::string>, trace::Id> handler_numbers_;
    std::set<std::string> not_looked_into_;
};

}  // namespace

trace::Trace testimony_of(const Census& census, const Classes& classes, const Stacks& stacks,
                          std::vector<std::string> warnings) {
    return Testimony(census, classes, stacks).give(std::move(warnings));
}

}  // namespace highwater::dump
