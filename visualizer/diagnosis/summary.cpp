#include "visualizer/diagnosis/summary.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <span>
#include <unordered_map>
#include <utility>
#include <vector>

#include "highwater/trace/fold.hpp"
#include "visualizer/diagnosis/channel_index.hpp"

namespace highwater::diagnosis {
namespace {

using enum trace::EventKind;

/// Most events are of no interest to any rule, and this spares them the look-ups.
bool is_only_bookkeeping(trace::EventKind kind) {
    constexpr std::array kinds{
        entry_next_set, entry_progressed, flushed_entry_set, tail_entry_set,  flushed_count_set,
        spins_left_set, gather_limit_set, message_freed,     handler_skipped, write_loop_began,
        task_sized,     message_weighed,  pool_taken,        pool_returned,   pool_dropped,
        pool_stack_set, pool_batch_set,   pool_queue_set,    pool_filtered,   pool_queue_filtered};
    static constexpr auto table = [&] {
        std::array<bool, 256> is_listed{};
        for (const trace::EventKind each : kinds) {
            is_listed.at(static_cast<std::size_t>(each)) = true;
        }
        return is_listed;
    }();
    return table.at(static_cast<std::size_t>(kind));
}

bool shows_loop_moving_on(const Scene& scene) {
    return scene.is(task_started) || scene.is(task_finished) || scene.is(socket_received) ||
           scene.is(flush_forced) || scene.is(loop_asleep);
}

class Pass {
public:
    Pass(const trace::Trace& trace, const trace::Snapshot& start)
        : tables_(trace.tables),
          nestings_(nesting_of_frames(trace.tables)),
          index_(trace.events.size()) {
        run_.header = trace.header;
        run_.tables = &trace.tables;
        run_.is_sampled = is_sampled(trace);
        run_.is_one_look = !run_.is_sampled;
        run_.has_call_stacks = trace.tables.frames.size() > 1;
        run_.end = start;
        state_.recorded = trace.header.recorded;
        for (auto& [id, channel] : state_.channels) {
            found_channels_.push_back(&channel_with(id));
            found_channels_.back()->last_seen = &channel;
        }
        for (const auto& [name, executor] : start.executors) {
            found_executors_.insert(name);
        }
        adopt_what_was_found();
    }

    [[nodiscard]] const ChannelIndex& index() const { return index_; }

    void take(const trace::Event& event) {
        ChannelSummary* channel = event.channel != 0 ? &channel_with(event.channel) : nullptr;
        ++run_.size;
        if (state_.in_checkpoint || event.kind == checkpoint_began) {
            take_statement(event, channel);
        } else if (event.kind == writer_found || event.kind == recorder_noted) {
            note_sighting(event, channel);
            fold_in(event, channel);
        } else if (is_only_bookkeeping(event.kind)) {
            fold_in(event, channel);
        } else {
            run_.is_one_look = false;
            take_happening(event, channel);
        }
    }

    Summary finish() && {
        adopt_what_was_found();  // A trace may be cut off inside a checkpoint.
        for (auto& [name, loop] : run_.loops) {
            loop.catch_up(state_);
            loop.finish(state_, run_.size, state_.time_ns);
        }
        for (ChannelSummary& channel : run_.channels) {
            catch_up(channel);
            finish_channel(channel);
        }
        if (run_.is_sampled) {
            keep_only_loops_with_channels();
        }
        note_what_is_still_queued();
        for (const auto& [name, thread] : state_.thread_states) {
            if (thread.wait && !thread.is_signalled) {
                note_vigil(threads_.vigil_of(name));
            }
        }
        return std::move(run_);
    }

private:
    void fold_in(const trace::Event& event, ChannelSummary* channel) {
        const bool is_at_hand = channel != nullptr && channel->last_seen != nullptr;
        if (trace::fold(state_, event, is_at_hand ? channel->last_seen : nullptr).changes_channel &&
            channel != nullptr && !is_at_hand) {
            channel->last_seen = &state_.channels.at(event.channel);
        }
    }

    // Checkpoints

    void take_statement(const trace::Event& event, ChannelSummary* channel) {
        if (channel != nullptr && (found_channels_.empty() || found_channels_.back() != channel)) {
            found_channels_.push_back(channel);
        }
        if (const auto found = as<loop_found>(event)) {
            found_executors_.insert(found->executor);
        }
        note_sighting(event, channel);
        fold_in(event, channel);
        if (!state_.in_checkpoint) {
            adopt_what_was_found();
        }
    }

    void note_sighting(const trace::Event& event, ChannelSummary* channel) {
        if (const auto note = as<recorder_noted>(event)) {
            run_.notes.push_back(*note);
        } else if (event.kind == checkpoint_began) {
            ++samples_;
            loop_sightings_.clear();
        } else if (const auto turns = as<turns_found>(event)) {
            loop_sightings_[turns->executor].turns = turns->turns;
        } else if (event.kind == thread_found) {
            loop_sightings_[event.thread].place = {event.site, event.frame};
        } else if (channel != nullptr) {
            if (!channel->sightings && (run_.is_sampled || Sightings::keeps(event.kind))) {
                channel->sightings = std::make_unique<Sightings>();
            }
            if (channel->sightings) {
                channel->sightings->note(event);
            }
        }
    }

    void adopt_what_was_found() {
        struct Listed {
            std::int64_t anywhere = 0;
            std::int64_t on_its_loop = 0;
        };
        std::unordered_map<trace::Id, Listed> tasks;
        for (const trace::NameId name : std::exchange(found_executors_, {})) {
            for (const trace::TaskState& task : state_.executor(name).queue) {
                ++tasks[task.channel].anywhere;
                tasks[task.channel].on_its_loop +=
                    state_.channel(task.channel).loop == name ? 1 : 0;
            }
            // Only the last sample tells of idle channels, and so of which executors are loops.
            if (run_.is_sampled) {
                run_.loops.try_emplace(name, name, true, true);
            }
            if (const auto loop = run_.loops.find(name); loop != run_.loops.end()) {
                loop->second.adopt(state_, sighting_of(name));
            }
        }
        std::ranges::sort(found_channels_);
        const auto repeats = std::ranges::unique(found_channels_);
        found_channels_.erase(repeats.begin(), repeats.end());
        for (ChannelSummary* channel : std::exchange(found_channels_, {})) {
            std::int64_t unlisted =
                unlisted_at(run_.state_of(*channel), trace::Place::tasks).messages;
            trace::add(unlisted, sighting_of(*channel).backlog.tasks);
            const Listed listed = tasks.contains(channel->id) ? tasks[channel->id] : Listed{};
            std::int64_t anywhere = listed.anywhere;
            trace::add(anywhere, unlisted);
            trace::add(unlisted, listed.on_its_loop);
            if (run_.is_sampled && channel->sightings) {
                resample(*channel, *channel->sightings, anywhere);
            } else {
                restart(*channel, anywhere);
                channel->work.add_tasks(unlisted, state_.time_ns);
            }
        }
    }

    /// What has held in two samples in a row, with nothing counted in between, has held all along.
    void resample(ChannelSummary& channel, Sightings& sightings, std::int64_t tasks) {
        channel.gaps_seen = state_.gaps;
        const trace::ChannelState& now = run_.state_of(channel);
        join_loop(channel, now.loop);
        const Lapse lapse = sightings.lapse_until(samples_, now, state_.time_ns);
        const Clocks clocks = clocks_of(channel, state_.time_ns);
        const Sighting& sighting = sightings.latest;
        channel.work.resample(tasks, lapse.follows, loop_named(channel.loop), state_.time_ns);
        channel.levels.adopt(now, tasks, clocks, sighting, lapse);
        channel.flushes.resample(now, sighting, lapse, clocks, run_.size);
        read(channel, true);
        channel.levels.pass_time(run_.size, clocks);
        channel.flushes.pass_time(channel.levels.latest(), clocks);
        channel.causes.resample(sighting, channel.levels.latest());
        channel.seen.add(sighting.flushes ? trace::Aspects{trace::Aspect::calls}
                                          : trace::Aspects{});
    }

    [[nodiscard]] static const Sighting& sighting_of(const ChannelSummary& channel) {
        static const Sighting none;
        return channel.sightings ? channel.sightings->latest : none;
    }

    [[nodiscard]] LoopSighting sighting_of(trace::NameId loop) const {
        const auto found = loop_sightings_.find(loop);
        LoopSighting sighting = found != loop_sightings_.end() ? found->second : LoopSighting{};
        sighting.sample = samples_;
        sighting.position = run_.size;
        return sighting;
    }

    void restart(ChannelSummary& channel, std::int64_t tasks) {
        channel.gaps_seen = state_.gaps;
        channel.work.forget();
        channel.order.forget();
        channel.flushes.forget();
        channel.causes.forget();
        channel.endings.unheard.clear();  // Their listeners may have run unseen.
        const Clocks clocks = clocks_of(channel, state_.time_ns);
        channel.flushes.settle({}, clocks);
        channel.levels.adopt(run_.state_of(channel), tasks, clocks, sighting_of(channel), {});
        read(channel, true);
    }

    // Events

    void take_happening(const trace::Event& event, ChannelSummary* channel) {
        const Scene scene{event, state_,
                          channel != nullptr ? run_.state_of(*channel) : run_.unknown, run_.size,
                          std::max(state_.time_ns, event.time_ns)};
        const trace::NameId executor = trace::executor_of(event);
        LoopSummary* loop = loop_named(executor != 0 ? executor : event.thread);
        if (loop != nullptr) {
            note_on_loop(scene, *loop);
        }
        note_vigil(threads_.note(scene));
        if (scene.is(allocation_refused)) {
            run_.refused_allocations.add(scene.position);
        } else if (scene.is(task_rejected) && channel != nullptr &&
                   tasks_waiting(state_.executor(executor)) > 0) {
            channel->rejections.add(scene.position);
        }
        const bool needs_reading = channel != nullptr && note_on_channel(scene, *channel);
        const bool has_moved_on = shows_loop_moving_on(scene);

        fold_in(event, channel);

        if (loop != nullptr) {
            loop->settle(state_, has_moved_on, state_.time_ns);
        }
        if (channel != nullptr && event.kind == gap) {
            restart(*channel, 0);
        } else if (channel != nullptr) {
            read(*channel, needs_reading || event.kind == channel_opened);
        }
    }

    void note_vigil(const std::optional<Vigil>& vigil) {
        if (ChannelSummary* channel = vigil ? index_.find(vigil->channel) : nullptr) {
            channel->vigil = vigil;
        }
    }

    void note_on_loop(const Scene& scene, LoopSummary& loop) {
        loop.pass_time(state_, scene.position - 1, scene.now_ns);
        if (scene.is(task_queued)) {
            loop.all_work.add_tasks(1, scene.now_ns);
        } else if (scene.is(task_started)) {
            loop.all_work.start_task(loop);
        }
    }

    bool note_on_channel(const Scene& scene, ChannelSummary& channel) {
        const Clocks clocks = pass_time(channel, scene.position - 1, scene.now_ns);
        if (const LoopSummary* loop = loop_named(channel.loop)) {
            note_work(scene, channel, *loop);
        }
        const Reading& reading = channel.levels.latest();
        const bool is_write = scene.is(write_called);
        if (is_write) {
            channel.causes.note(scene, reading, nestings_.at(scene.event.frame),
                                threads_.read_round(scene.event.thread));
        }
        channel.flushes.note(scene, reading, channel.order);
        channel.order.note(scene, is_write && threads_.has_head_start(scene));
        channel.endings.note(scene, tables_, channel.levels, clocks);
        return channel.levels.note(scene, clocks);
    }

    static void note_work(const Scene& scene, ChannelSummary& channel, const LoopSummary& loop) {
        const bool is_on_loop = trace::executor_of(scene.event) == channel.loop;
        if (scene.is(task_queued) && is_on_loop) {
            channel.work.add_tasks(1, scene.now_ns);
        } else if (scene.is(task_started) && is_on_loop) {
            channel.work.start_task(loop);
        } else if ((scene.is(peer_sent) && scene.channel.input.auto_read) ||
                   (scene.is(peer_read) && channel.levels.latest().flushed.bytes > 0)) {
            channel.work.need_selector(scene.now_ns);
        } else if (scene.is(socket_received) || scene.is(flush_forced) || scene.is(auto_read_set) ||
                   scene.is(socket_closed)) {
            channel.work.get_selected(loop);
        }
    }

    Clocks pass_time(ChannelSummary& channel, std::size_t position, std::int64_t now_ns) {
        if (LoopSummary* loop = loop_named(channel.loop)) {
            loop->pass_time(state_, position, now_ns);
        }
        const Clocks clocks = clocks_of(channel, now_ns);
        channel.levels.pass_time(position, clocks);
        channel.flushes.pass_time(channel.levels.latest(), clocks);
        return clocks;
    }

    void read(ChannelSummary& channel, bool has_new_levels) {
        const trace::ChannelState& now = run_.state_of(channel);
        if (has_new_levels) {
            channel.seen.add(now.known);
            join_loop(channel, now.loop);
        }
        const Clocks clocks = clocks_of(channel, state_.time_ns);
        if (has_new_levels) {
            const auto listed = state_.loads_in_tasks.find(channel.id);
            channel.levels.read(
                now, listed != state_.loads_in_tasks.end() ? listed->second : trace::Load{},
                run_.size, clocks);
            channel.causes.settle(channel.levels.latest());
        }
        channel.flushes.settle(channel.levels.latest(), clocks);
    }

    // The end

    void finish_channel(ChannelSummary& channel) {
        const Clocks clocks = pass_time(channel, run_.size, state_.time_ns);
        read(channel, true);
        channel.levels.finish(clocks);
        channel.is_being_written =
            (run_.is_one_look && !sighting_of(channel).backlog.steady) ||
            (run_.is_sampled &&
             (!channel.sightings || channel.sightings->still_ns() < threshold::long_wait_ns));
        channel.flushes.finish(channel.levels.latest(), clocks);
        if (const LoopSummary* loop = loop_named(channel.loop)) {
            channel.work.finish(*loop);
        }
        if (const trace::Id listener = run_.state_of(channel).identity.listener; listener != 0) {
            run_.children[listener].push_back(channel.id);
        }
    }

    void keep_only_loops_with_channels() {
        std::set<trace::NameId> serving;
        for (const ChannelSummary& channel : run_.channels) {
            serving.insert(channel.loop);
        }
        std::erase_if(run_.loops, [&](const auto& loop) { return !serving.contains(loop.first); });
    }

    void note_what_is_still_queued() {
        for (const auto& [name, executor] : state_.executors) {
            for (const trace::TaskState& task : executor.queue) {
                if (ChannelSummary* channel = index_.find(task.channel)) {
                    trace::add(channel->queued_charge, task.charge);
                    channel->endings.unheard.erase(task.message);  // It may be the listener.
                }
            }
        }
        for (const auto& [id, task] : state_.unqueued_tasks) {
            if (ChannelSummary* channel = index_.find(task.channel)) {
                channel->is_being_written = true;
            }
        }
    }

    // After a gap, each channel and loop starts again when it is next looked up.

    ChannelSummary& channel_with(trace::Id id) {
        ChannelSummary*& channel = index_[id];
        if (channel == nullptr) {
            channel = &run_.channels.emplace_back();
            channel->id = id;
            channel->gaps_seen = state_.gaps;
        }
        catch_up(*channel);
        return *channel;
    }

    void catch_up(ChannelSummary& channel) {
        const bool is_being_sampled = run_.is_sampled && state_.in_checkpoint;
        if (channel.gaps_seen != state_.gaps && !is_being_sampled) {
            if (channel.sightings) {
                channel.sightings->latest = {};
            }
            restart(channel, 0);
        }
    }

    LoopSummary* loop_named(trace::NameId name) {
        const auto found = run_.loops.find(name);
        if (found == run_.loops.end()) {
            return nullptr;
        }
        found->second.catch_up(state_);
        return &found->second;
    }

    void join_loop(ChannelSummary& channel, trace::NameId name) {
        if (name != 0 && std::exchange(channel.loop, name) != name) {
            const bool is_real = run_.header.time == trace::TimeKind::real;
            if (const auto [loop, is_new] =
                    run_.loops.try_emplace(name, name, is_real, run_.is_sampled);
                is_new) {
                loop->second.adopt(state_, sighting_of(name));
            }
        }
    }

    /// What is not recorded may have changed at any time, so it never ages.
    Clocks clocks_of(const ChannelSummary& channel, std::int64_t now_ns) {
        const LoopSummary* loop = loop_named(channel.loop);
        Clocks clocks = loop != nullptr ? loop->clocks(now_ns) : Clocks{now_ns, now_ns, now_ns};
        if (run_.is_sampled) {
            return clocks;
        }
        if (!state_.recorded.has(trace::Aspect::tasks)) {
            clocks.wall_ns = 0;
        }
        if (!state_.recorded.has(trace::Aspect::list)) {
            clocks.unblocked_ns = clocks.attended_ns = 0;
        }
        return clocks;
    }

    const trace::Tables& tables_;
    std::vector<Nesting> nestings_;
    Summary run_;
    trace::Snapshot& state_ = run_.end;
    ThreadSummaries threads_;
    ChannelIndex index_;
    std::vector<ChannelSummary*> found_channels_;
    std::set<trace::NameId> found_executors_;
    std::map<trace::NameId, LoopSighting> loop_sightings_;
    std::size_t samples_ = 0;
};

}  // namespace

Summary summarise(const trace::Trace& trace, const trace::Snapshot& start) {
    Pass pass(trace, start);
    for (std::span events(trace.events); !events.empty(); events = events.subspan(1)) {
        pass.index().prefetch_for(events);
        pass.take(events.front());
    }
    return std::move(pass).finish();
}

}  // namespace highwater::diagnosis
