#pragma once

#include <algorithm>

#include "highwater/channel/channel_options.hpp"
#include "highwater/trace/whereabouts.hpp"
#include "visualizer/diagnosis/rule.hpp"

// The count and the marks themselves.
namespace highwater::diagnosis {

struct CounterDrift {
    static constexpr About about{
        "counter-drift",
        words::rule::counter_drift,
        3,
        Sight::one_look,
        {Aspect::counter, Aspect::marks, Aspect::writability, Aspect::list}};

    static std::optional<text::Words> lacks(const ChannelCase& it) {
        const bool can_tell = !it.run.is_one_look || (is_still(it) && sum_of_charges(it));
        return can_tell ? std::nullopt : std::optional(words::report::all_charges);
    }

    static Judgement judge(const ChannelCase& it) {
        const Reading& last = it.last();
        if (!is_still(it) || it.end.detached || !it.end.known.has_all(about.needs)) {
            return std::nullopt;
        }
        Verdict verdict{Severity::problem, it.run.size, "", evidence_of(last)};
        if (const auto charges = sum_of_charges(it); charges && *charges != last.pending) {
            verdict.summary = words::rule::count_is_off(last.pending, *charges);
            if (const std::int64_t rejected = it.channel.rejections.count; rejected > 0) {
                verdict.summary =
                    words::two_sentences(verdict.summary, words::rule::queue_rejected(rejected));
                verdict.advice = words::rule::charge_kept;
            }
        } else if (last.is_over_the_marks && (last.pending < last.low_mark || last.pending == 0)) {
            verdict.summary = words::rule::stuck_unwritable(last.pending, last.low_mark);
        } else {
            return std::nullopt;
        }
        return verdict;
    }

    /// Tasks that a sleeping loop leaves in its queue move nothing.
    static bool is_still(const ChannelCase& it) {
        const auto loop = it.run.loops.find(it.channel.loop);
        const bool is_between_work = it.run.end.executor(it.channel.loop).asleep ||
                                     (loop != it.run.loops.end() && loop->second.is_seen_to_run());
        return is_between_work && !it.channel.is_being_written &&
               it.last().task_count == it.channel.work.tasks();
    }

    /// Nothing if anything may have a charge that the trace does not give.
    static std::optional<std::int64_t> sum_of_charges(const ChannelCase& it) {
        const trace::ChannelState& channel = it.end;
        std::int64_t sum = channel.unlisted_flushed_charge;
        trace::add(sum, channel.unlisted_unflushed_charge);
        if (!channel.known.has_all({Aspect::tasks, Aspect::holdings}) ||
            channel.has_secret_holder || (sum == 0 && trace::unlisted_entries_of(channel) > 0)) {
            return std::nullopt;
        }
        for (const trace::EntryState& entry : channel.entries) {
            trace::add(sum, entry.charge);
        }
        if (unlisted_at(channel, trace::Place::tasks).messages > 0 ||
            unlisted_at(channel, trace::Place::handlers).messages > 0) {
            trace::add(sum, channel.pending_in_tasks);
            return channel.pending_in_tasks != 0 ? std::optional(sum) : std::nullopt;
        }
        trace::add(sum, it.channel.queued_charge);
        for (const trace::HandlerState& handler : channel.handlers) {
            trace::add(sum, handler.counted);
        }
        return sum;
    }
};

struct MarksMisplaced {
    static constexpr About about{
        "marks-misplaced", words::rule::marks_misplaced, 3, Sight::one_look, {Aspect::marks}};

    /// A simulation has no listener unless it shows one.
    static std::optional<text::Words> lacks(const ServiceCase& it) {
        const bool can_tell = it.run.is_simulated() || !it.run.children.empty();
        return can_tell ? std::nullopt : std::optional(words::report::the_listener);
    }

    static Judgement judge(const ChannelCase& it) {
        const auto children = it.run.children.find(it.id);
        const auto is_default = [&](trace::Id id) {
            const trace::ChannelState& channel = it.run.end.channel(id);
            return channel.known.has(Aspect::marks) && channel.low_mark == WaterMarks{}.low &&
                   channel.high_mark == WaterMarks{}.high;
        };
        if (children == it.run.children.end() || !it.end.known.has(Aspect::marks) ||
            is_default(it.id) || !std::ranges::all_of(children->second, is_default)) {
            return std::nullopt;
        }
        namespace said = words::report;
        return Verdict{
            Severity::problem,
            it.run.size,
            words::rule::marks_on_listener(it.end.low_mark, it.end.high_mark,
                                           children->second.size()),
            {{said::listener_marks, said::both_marks(it.end.low_mark, it.end.high_mark)},
             {said::children_marks, said::both_marks(WaterMarks{}.low, WaterMarks{}.high)}}};
    }
};

struct TotalBudget {
    static constexpr About about{
        "total-budget", words::rule::total_budget, 15, Sight::one_look, {Aspect::marks}};

    /// A simulation has no limit unless it states one.
    static std::optional<text::Words> lacks(const ServiceCase& it) {
        const bool can_tell = it.run.is_simulated() || it.run.end.memory_limit >= 0;
        return can_tell ? std::nullopt : std::optional(words::report::the_memory_limit);
    }

    static Judgement judge(const ServiceCase& it) {
        std::int64_t channels = 0;
        std::int64_t budget = 0;
        for (const ChannelSummary& summary : it.run.channels) {
            const trace::ChannelState& channel = it.run.state_of(summary);
            if (channel.known.has(Aspect::marks) && !channel.identity.listens &&
                !channel.detached) {
                ++channels;
                trace::add(budget, channel.high_mark);
            }
        }
        const std::int64_t limit = it.run.end.memory_limit;
        const Occurrences& refused = it.run.refused_allocations;
        const bool is_over = limit >= 0 && budget > limit;
        if (!is_over && refused.count == 0) {
            return std::nullopt;
        }
        namespace said = words::report;
        Verdict verdict{Severity::note,
                        it.run.size,
                        words::rule::marks_exceed_memory(channels, text::amount_of_bytes(budget),
                                                         text::amount_of_bytes(limit)),
                        {{said::high_marks, said::in_all(text::amount_of_bytes(budget))}}};
        if (limit >= 0) {
            verdict.evidence.push_back({said::memory_limit, text::amount_of_bytes(limit)});
        }
        if (refused.count > 0) {
            const std::string ran_out = words::rule::memory_ran_out(refused.count);
            verdict.severity = Severity::problem;
            verdict.moment = refused.first;
            verdict.summary = is_over ? words::two_sentences(ran_out, verdict.summary) : ran_out;
            verdict.advice = is_over ? about.advice : words::rule::out_of_memory;
        }
        return verdict;
    }
};

}  // namespace highwater::diagnosis
