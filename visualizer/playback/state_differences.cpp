#include "visualizer/playback/state_differences.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <functional>
#include <map>
#include <optional>
#include <utility>

#include "highwater/trace/whereabouts.hpp"
#include "visualizer/text/stage_words.hpp"

namespace highwater::playback {
namespace {

using text::Trait;
using trace::Aspect;

/// A stage has room for fewer than this at either end of a list.
constexpr std::size_t compared_at_each_end = 32;

struct Observation {
    std::string of;
    text::TraitReading reading;
    std::int64_t id = 0;
};
using Observations = std::vector<Observation>;

struct ComparedSide {
    const Run& run;
    const trace::Snapshot& snapshot;
    const trace::ChannelState& channel;

    [[nodiscard]] text::TraitReading target(trace::Id entry) const {
        const bool dangles = entry != 0 && channel.find_entry(entry) == nullptr;
        return {dangles ? 1 : 0, run.names().entry(entry)};
    }

    [[nodiscard]] Observations of_entries(
        const std::function<text::TraitReading(const trace::EntryState&)>& read) const {
        Observations all;
        const std::size_t size = channel.entries.size();
        for (std::size_t index = 0; index < size; ++index) {
            if (index == compared_at_each_end && size > 2 * compared_at_each_end) {
                index = size - compared_at_each_end;
            }
            const trace::EntryState& entry = channel.entries[index];
            all.push_back({text::message_name(entry.message), read(entry), entry.id});
        }
        return all;
    }

    /// `read` gives nothing for a thread of which that is not known.
    [[nodiscard]] Observations of_threads(
        const std::function<std::optional<std::int64_t>(trace::NameId)>& read) const {
        Observations all;
        for (const trace::NameId thread : run.threads()) {
            if (const auto number = read(thread)) {
                all.push_back({run.names()[thread], {*number}, thread});
            }
        }
        return all;
    }
};

std::int64_t hindrance_of(const trace::ThreadState& thread) {
    return thread.has_ended ? 3 : thread.wait ? 2 : thread.wanted_lock != 0 ? 1 : 0;
}

bool is_of_a_channel(Trait trait) {
    constexpr std::array others{Trait::wait, Trait::tasks, Trait::task, Trait::sleep, Trait::pool};
    return std::ranges::count(others, trait) == 0;
}

class StateComparer {
public:
    using Side = const ComparedSide&;

    StateComparer(const Cursor& left, const Cursor& right, trace::Id channel,
                  std::vector<StateDifference>& found)
        : sides_{{{left.run(), left.snapshot(), left.channel(channel)},
                  {right.run(), right.snapshot(), right.channel(channel)}}},
          channel_(channel),
          found_(found) {}

    void compare_in_outline() {
        compare_channels();
        compare_weights();
    }

    void compare_in_full() {
        compare_in_outline();
        compare_lists();
        compare_threads();
        compare_queues();
        compare_holders();
    }

private:
    /// What to make of something that only one side has.
    enum class IfMissing : std::uint8_t { pass_over, read_zero };

    [[nodiscard]] bool both(const std::function<bool(Side)>& test) const {
        return test(sides_[0]) && test(sides_[1]);
    }
    [[nodiscard]] bool both_know(Aspect aspect) const {
        return both([=](Side it) { return it.channel.known.has(aspect); });
    }
    [[nodiscard]] bool both_saw_all(Aspect aspect) const {
        return both(
            [=](Side it) { return it.snapshot.recorded.has(aspect) && !it.snapshot.lacks_events; });
    }

    void each(Trait trait, IfMissing if_missing, const std::function<Observations(Side)>& observe) {
        const std::array all{observe(sides_[0]), observe(sides_[1])};
        const auto note = [&](const Observation& left, const Observation& right) {
            if (left.reading != right.reading) {
                found_.push_back({trait,
                                  left.of,
                                  {left.reading, right.reading},
                                  {left.id, right.id},
                                  is_of_a_channel(trait) ? channel_ : 0});
            }
        };
        std::multimap<std::string_view, const Observation*> unmatched;
        for (const Observation& right : all[1]) {
            unmatched.emplace(right.of, &right);
        }
        for (const Observation& left : all[0]) {
            if (const auto match = unmatched.lower_bound(left.of);
                match != unmatched.end() && match->first == left.of) {
                note(left, *match->second);
                unmatched.erase(match);
            } else if (if_missing == IfMissing::read_zero) {
                note(left, {left.of, {}});
            }
        }
        if (if_missing == IfMissing::read_zero) {
            for (const auto& [name, right] : unmatched) {
                note({right->of, {}}, *right);
            }
        }
    }

    void one(Trait trait, Aspect aspect,
             const std::function<std::int64_t(const trace::ChannelState&)>& read) {
        if (both_know(aspect)) {
            each(trait, IfMissing::pass_over, [&](Side it) {
                return Observations{{"", {read(it.channel)}}};
            });
        }
    }

    void compare_channels() {
        using Channel = const trace::ChannelState&;
        one(Trait::socket, Aspect::write_interest, [](Channel it) {
            return it.socket.closed ? 2 : it.socket.output_shut_down ? 1 : 0;
        });
        one(Trait::writability, Aspect::writability, [](Channel it) {
            return it.detached ? 2 : it.writable() ? 0 : 1;
        });
        one(Trait::pending, Aspect::counter, [](Channel it) { return it.pending; });
        one(Trait::auto_read, Aspect::reads, [](Channel it) { return it.input.auto_read; });
        one(Trait::op_write, Aspect::write_interest, [](Channel it) { return it.socket.op_write; });
        one(Trait::send_buffer, Aspect::kernel, [](Channel it) { return it.socket.held; });
        one(Trait::low_mark, Aspect::marks, [](Channel it) { return it.low_mark; });
        one(Trait::high_mark, Aspect::marks, [](Channel it) { return it.high_mark; });
        if (both([](Side it) { return it.channel.input.held != trace::not_known; })) {
            one(Trait::receive_buffer, Aspect::reads, [](Channel it) { return it.input.held; });
        }
    }

    // Mostly the weight only follows the counter, and to tell of both would say nothing more.
    void compare_weights() {
        const auto held_in = [this](Side it) { return held_by(it.snapshot, channel_, it.channel); };
        const auto apart = [this](const auto& measure) {
            return std::abs(static_cast<double>(measure(sides_[0])) -
                            static_cast<double>(measure(sides_[1])));
        };
        if (both([&](Side it) { return held_in(it).is_all; }) &&
            apart([&](Side it) { return held_in(it).bytes; }) >
                2 * apart([](Side it) { return it.channel.pending; })) {
            each(Trait::held, IfMissing::pass_over, [&](Side it) {
                return Observations{{"", {held_in(it).bytes}}};
            });
        }
    }

    void compare_lists() {
        using Entry = const trace::EntryState&;
        if (!both_know(Aspect::list)) {
            return;
        }
        const bool are_listed = both([&](Side it) { return unlisted_entries_of(it.channel) == 0; });
        const bool are_near = std::abs(std::ssize(sides_[0].channel.entries) -
                                       std::ssize(sides_[1].channel.entries)) < 2;
        if (are_listed && are_near &&
            both([](Side it) { return it.channel.entries.size() <= 2 * compared_at_each_end; })) {
            each(Trait::entry, IfMissing::read_zero, [](Side it) {
                return it.of_entries([](Entry) { return text::TraitReading{1}; });
            });
        } else {
            one(Trait::entries, Aspect::list, [&](const trace::ChannelState& it) {
                std::int64_t count = unlisted_entries_of(it);
                trace::add(count, std::ssize(it.entries));
                return count;
            });
        }
        if (!are_listed) {
            return;
        }
        each(Trait::pointer, IfMissing::pass_over, [](Side it) {
            return Observations{{words::pointer_names[0], it.target(it.channel.flushed_entry), 0},
                                {words::pointer_names[1], it.target(it.channel.unflushed_entry), 1},
                                {words::pointer_names[2], it.target(it.channel.tail_entry), 2}};
        });
        each(Trait::link, IfMissing::pass_over, [](Side it) {
            return it.of_entries([&](Entry entry) { return it.target(entry.next); });
        });
        each(Trait::progress, IfMissing::pass_over, [](Side it) {
            return it.of_entries([](Entry entry) { return text::TraitReading{entry.progress}; });
        });
        one(Trait::flushed_count, Aspect::list,
            [](const trace::ChannelState& it) { return it.flushed_count; });
    }

    void compare_threads() {
        if (both_saw_all(Aspect::waits)) {
            each(Trait::wait, IfMissing::pass_over, [](Side it) {
                return it.of_threads(
                    [&](trace::NameId name) { return hindrance_of(it.snapshot.thread(name)); });
            });
        }
        if (both_saw_all(Aspect::tasks)) {
            each(Trait::sleep, IfMissing::pass_over, [](Side it) {
                return it.of_threads(
                    [&](trace::NameId name) { return it.snapshot.executor(name).asleep ? 1 : 0; });
            });
        }
    }

    void compare_queues() {
        const std::size_t found_before = found_.size();
        each(Trait::tasks, IfMissing::pass_over, [](Side it) {
            return it.of_threads([&](trace::NameId name) -> std::optional<std::int64_t> {
                const trace::ExecutorState& executor = it.snapshot.executor(name);
                std::int64_t count = executor.unlisted;
                trace::add(count, std::ssize(executor.queue));
                return executor.unlisted == trace::not_known ? std::nullopt : std::optional(count);
            });
        });
        const auto queue_of = [](Side it) -> const auto& {
            return it.snapshot.executor(it.channel.loop).queue;
        };
        if (found_.size() == found_before && both_saw_all(Aspect::tasks) &&
            both([&](Side it) { return queue_of(it).size() <= 2 * compared_at_each_end; })) {
            each(Trait::task, IfMissing::read_zero, [&](Side it) {
                Observations all;
                for (const trace::TaskState& task : queue_of(it)) {
                    all.push_back({it.run.names().task(task.label, task.message), {1}, task.id});
                }
                return all;
            });
        }
    }

    void compare_holders() {
        each(Trait::holding, IfMissing::pass_over, [](Side it) {
            Observations all;
            for (const trace::HandlerState& handler : it.channel.handlers) {
                if (handler.holds) {
                    all.push_back(
                        {it.run.names()[handler.name], {handler.holds->messages}, handler.id});
                }
            }
            return all;
        });
        // Pools differ as a side effect of nearly anything else.
        if (found_.empty() && both_saw_all(Aspect::pools)) {
            each(Trait::pool, IfMissing::read_zero, [](Side it) {
                Observations all;
                for (const trace::PoolState& pool : it.snapshot.pools) {
                    const text::Names& names = it.run.names();
                    all.push_back({words::pool_of_thread(names[pool.owner], names[pool.pool]),
                                   {pool.free},
                                   std::int64_t{pool.pool} << 24 ^ pool.owner});
                }
                return all;
            });
        }
    }

    std::array<ComparedSide, 2> sides_;
    trace::Id channel_;
    std::vector<StateDifference>& found_;
};

}  // namespace

std::vector<StateDifference> compare_states(const Cursor& left, const Cursor& right,
                                            trace::Id channel) {
    constexpr std::size_t few_channels = 3;
    std::vector<StateDifference> found;
    StateComparer(left, right, channel, found).compare_in_full();
    if (const auto channels = left.run().channels(); channels.size() <= few_channels) {
        for (const trace::Id other : channels) {
            if (other != channel) {
                StateComparer(left, right, other, found).compare_in_outline();
            }
        }
    }
    std::ranges::stable_sort(found, {}, &StateDifference::trait);
    return found;
}

}  // namespace highwater::playback
