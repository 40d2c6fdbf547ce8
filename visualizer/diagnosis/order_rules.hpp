#pragma once

#include "visualizer/diagnosis/rule.hpp"

// Things that happen in another order than the program expects.
namespace highwater::diagnosis {

struct Reordered {
    static constexpr About about{"reordered",
                                 words::rule::reordered,
                                 12,
                                 Sight::over_time,
                                 {Aspect::calls, Aspect::tasks, Aspect::list}};

    static Judgement judge(const ChannelCase& it) {
        const WriteOrder& order = it.channel.order;
        if (!order.first) {
            return std::nullopt;
        }
        const auto& [earlier, later, position] = *order.first;
        return Verdict{
            problem_if(!later.has_head_start),
            position,
            words::rule::overtook(text::message_name(earlier.message), it.names[earlier.thread],
                                  text::message_name(later.message), it.names[later.thread]),
            {{words::report::overtaken_writes, words::report::count_of_writes(order.overtaken)}}};
    }
};

struct ReentrantWrite {
    static constexpr About about{
        "reentrant-write", words::rule::reentrant_write, 10, Sight::over_time, {Aspect::calls}};

    static std::optional<text::Words> lacks(const ServiceCase& it) {
        return it.run.has_call_stacks ? std::nullopt : std::optional(words::report::call_stacks);
    }

    static Judgement judge(const ChannelCase& it) {
        const auto& [nesting, position, message] = it.channel.causes.nested;
        if (nesting == Nesting::none) {
            return std::nullopt;
        }
        const auto& cause = nesting == Nesting::in_write   ? words::rule::nested_in_write
                            : nesting == Nesting::in_flush ? words::rule::nested_in_flush
                                                           : words::rule::nested_in_selectors_flush;
        return Verdict{Severity::note,
                       position,
                       cause(text::message_name(message)),
                       {{words::report::nested_writes,
                         words::report::count_of_writes(it.channel.causes.nested_writes)}}};
    }
};

struct LostWakeup {
    static constexpr About about{"lost-wakeup",
                                 words::rule::lost_wakeup,
                                 16,
                                 Sight::over_time,
                                 {Aspect::waits, Aspect::writability}};

    static Judgement judge(const ChannelCase& it) {
        const std::optional<Vigil>& vigil = it.channel.vigil;
        // While the channel is open and unwritable, another signal may be still to come.
        const bool is_in_vain = it.is_at_rest() && (it.end.detached || it.end.writable());
        if (!vigil || (!vigil->timed_out && !is_in_vain)) {
            return std::nullopt;
        }
        namespace said = words::report;
        const auto& cause = vigil->signalled != 0 ? words::rule::signal_missed
                            : it.end.detached     ? words::rule::waits_on_closed
                                                  : words::rule::waits_on_writable;
        Verdict verdict{Severity::problem,
                        vigil->signalled != 0 ? vigil->began : it.run.size,
                        cause(it.names[vigil->thread]),
                        {{said::the_check, said::at_event(vigil->checked)}}};
        if (vigil->signalled != 0) {
            verdict.evidence.push_back({said::the_signal, said::at_event(vigil->signalled)});
        }
        verdict.evidence.push_back({said::the_wait, said::at_event(vigil->began)});
        return verdict;
    }
};

}  // namespace highwater::diagnosis
