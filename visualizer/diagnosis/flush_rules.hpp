#pragma once

#include "visualizer/diagnosis/rule.hpp"

// Too few flushes, and too many.
namespace highwater::diagnosis {

struct FlushLost {
    static constexpr About about{"flush-lost",
                                 words::rule::flush_lost,
                                 13,
                                 Sight::samples,
                                 {Aspect::calls, Aspect::list, Aspect::pipeline, Aspect::tasks}};

    static Judgement judge(const ChannelCase& it) {
        const Episode* loss = it.channel.flushes.lost.worst();
        const bool none_can_come =
            it.is_at_rest() && it.run.end.executor(it.channel.loop).timers.empty();
        if (loss == nullptr || (loss->duration_ns < threshold::long_wait_ns && !none_can_come)) {
            return std::nullopt;
        }
        const std::string bytes = weight_of(loss->reading.unflushed);
        Verdict verdict{Severity::problem, loss->reading.position, "", evidence_of(loss->reading)};
        const auto [fate, swallower] = it.channel.flushes.loss;
        if (fate == Flushes::Fate::swallowed) {
            verdict.summary = words::rule::flush_swallowed(it.names[swallower], bytes);
        } else if (fate == Flushes::Fate::rejected) {
            verdict.summary = words::rule::flush_rejected(bytes);
            verdict.lesson = 5;
        } else {
            verdict.summary = words::rule::flush_came_early(bytes);
            verdict.lesson = 12;
        }
        return verdict;
    }
};

struct NeverFlushed {
    static constexpr About about{
        "never-flushed", words::rule::never_flushed, 1, Sight::one_look, {Aspect::list}};

    static Judgement judge(const ChannelCase& it) {
        const Episode* wait = it.channel.flushes.unasked.worst();
        if (wait == nullptr) {
            return std::nullopt;
        }
        const Reading& reading = wait->reading;
        const bool is_long = wait->duration_ns >= threshold::long_wait_ns;
        const bool blocks =
            reading.is_unwritable() &&
            (reading.is_above_mark(reading.unflushed.bytes) || alone_fills_the_count(reading));
        // A writer in the middle of a batch has got no further than the mark.
        const bool is_no_batch =
            it.is_at_rest() ||
            (reading.was_found && !it.run.is_sampled && reading.task_count == 0 &&
             reading.is_far_above_mark(reading.unflushed.bytes));
        if (!is_long && !(blocks && is_no_batch)) {
            return std::nullopt;
        }
        const std::string bytes = weight_of(reading.unflushed);
        return Verdict{Severity::problem, reading.position,
                       blocks && wait->lasts ? words::rule::unflushed_blocks(bytes)
                                             : words::rule::unflushed_lingers(
                                                   bytes, text::duration_of_ns(wait->duration_ns)),
                       evidence_of(reading)};
    }

    static bool alone_fills_the_count(const Reading& reading) {
        return reading.held().messages == reading.unflushed.messages && reading.low_mark >= 0 &&
               reading.pending >= reading.low_mark && reading.is_over_the_marks;
    }
};

struct FlushStorm {
    static constexpr About about{"flush-storm",
                                 words::rule::flush_storm,
                                 13,
                                 Sight::samples,
                                 {Aspect::calls, Aspect::list, Aspect::pipeline}};

    static Judgement judge(const ChannelCase& it) {
        const Flushes::Burst& burst = it.channel.flushes.busiest;
        if (burst.lone_flushes < threshold::flushes_a_second) {
            return std::nullopt;
        }
        Verdict verdict{
            Severity::problem,
            burst.position,
            words::rule::lone_flushes(burst.lone_flushes,
                                      text::amount_of_bytes(burst.lone_bytes / burst.lone_flushes)),
            {}};
        if (it.run.header.recorded.has(Aspect::sends)) {
            // Behind a full socket a flush costs little.
            verdict.severity = problem_if(burst.system_calls >= burst.lone_flushes / 10);
            verdict.evidence.push_back(
                {words::report::system_calls, words::report::in_that_second(burst.system_calls)});
        }
        return verdict;
    }
};

}  // namespace highwater::diagnosis
