#pragma once

#include <array>

#include "visualizer/diagnosis/rule.hpp"
#include "visualizer/text/java_frames.hpp"

// What keeps an event loop from its work. Each channel that waits for it gets the finding.
namespace highwater::diagnosis {

inline std::vector<Evidence> evidence_of(const LoopCase& it, const Holdup& holdup) {
    std::vector<Evidence> evidence{
        {words::report::loop, words::report::loop_with_tasks(it.names[it.loop], holdup.tasks)}};
    if (holdup.task_label != 0) {
        evidence.push_back({words::report::running_task, it.names[holdup.task_label]});
    }
    if (holdup.place.frame != 0) {
        const trace::Tables& tables = *it.run.tables;
        evidence.push_back({words::report::thread_is_in,
                            text::calls_from_site(text::frames_of(tables, holdup.place.frame),
                                                  tables.sites.at(holdup.place.site).function)});
    }
    return evidence;
}

struct LoopBacklog {
    static constexpr About about{
        "loop-backlog", words::rule::loop_backlog, 5, Sight::one_look, {Aspect::tasks}};

    static Judgement judge(const LoopCase& it) {
        const std::optional<Holdup>& crowd = it.work.worst(Trouble::crowded);
        if (!crowd) {
            return std::nullopt;
        }
        return verdict_on(
            it, crowd->duration_ns(),
            {Severity::problem, crowd->position,
             words::rule::tasks_piled_up(crowd->tasks, text::duration_of_ns(crowd->duration_ns())),
             evidence_of(it, *crowd)},
            words::rule::tasks_wait(crowd->tasks));
    }

    static Judgement judge(const ChannelCase& it) {
        Judgement shared = judge(it.on_its_loop());
        if (const auto [count, first] = it.channel.rejections; !shared && count > 0) {
            shared = Verdict{Severity::note,
                             first,
                             words::rule::queue_rejected(count),
                             {{words::report::loop, it.names[it.channel.loop]}}};
        }
        const Episode* own = it.channel.levels.backlog.worst();
        if (own == nullptr || (shared && shared->severity == Severity::problem &&
                               own->duration_ns < threshold::long_wait_ns && !it.run.is_one_look)) {
            return shared;
        }
        const Reading& reading = own->reading;
        const std::string time = text::duration_of_ns(own->duration_ns);
        const std::string bytes = weight_of(reading.tasks);
        const bool is_many = reading.task_count >= threshold::many_tasks;
        return verdict_on(
            it, own->duration_ns,
            {Severity::problem, reading.position,
             is_many ? words::rule::tasks_piled_up(reading.task_count, time)
                     : words::rule::bytes_piled_up(bytes, time),
             evidence_of(reading, {{words::report::own_tasks, text::grouped(reading.task_count)}})},
            is_many ? words::rule::tasks_wait(reading.task_count) : words::rule::bytes_wait(bytes));
    }

    /// A dump is taken because something is wrong, so what it shows is no passing burst.
    static Verdict verdict_on(const ServiceCase& it, std::int64_t duration_ns, Verdict if_long,
                              const std::string& how_it_stands) {
        if (duration_ns < threshold::long_wait_ns) {
            if_long.severity = problem_if(it.run.is_one_look);
            if_long.summary = it.run.is_one_look ? how_it_stands
                                                 : words::two_sentences(
                                                       how_it_stands, words::rule::may_be_a_burst);
        }
        return if_long;
    }
};

struct BlockedLoop {
    static constexpr About about{
        "blocked-loop", words::rule::blocked_loop, 15, Sight::one_look, {Aspect::tasks}};

    static std::optional<text::Words> lacks(const ChannelCase& it) {
        const bool is_timed =
            it.run.is_sampled || (!it.run.is_one_look && it.run.header.recorded.has(Aspect::tasks));
        const bool can_tell = is_timed || it.run.end.executor(it.channel.loop).asleep ||
                              it.run.end.thread_states.contains(it.channel.loop);
        return can_tell ? std::nullopt : std::optional(fact_in_words(Aspect::waits));
    }

    static Judgement judge(const LoopCase& it) {
        const std::optional<Holdup>& block = it.work.worst(Trouble::blocked);
        if (!block) {
            return std::nullopt;
        }
        const std::string& loop = it.names[it.loop];
        Verdict verdict{problem_if(block->occupation != Occupation::not_run), block->position, "",
                        evidence_of(it, *block)};
        const bool is_waiting = block->occupation == Occupation::waiting;
        // Of a thread that was found at its work, nobody saw how that began.
        if (it.run.is_sampled || (!it.run.is_one_look && block->place.frame != 0)) {
            if (block->duration_ns() < threshold::long_wait_ns) {
                return std::nullopt;
            }
            verdict.summary =
                (is_waiting ? words::rule::loop_seen_waiting : words::rule::loop_seen_stuck)(
                    loop, text::duration_of_ns(block->duration_ns()));
        } else if (it.run.is_one_look && is_waiting && block->tasks == 0) {
            verdict.severity = Severity::note;
            verdict.summary = words::rule::loop_may_be_blocked(loop);
        } else if (block->duration_ns() >= threshold::long_wait_ns) {
            // In the order of Occupation.
            constexpr std::array causes{words::rule::loop_waited, words::rule::loop_in_task,
                                        words::rule::loop_in_handler, words::rule::loop_not_run};
            verdict.summary = causes.at(static_cast<std::size_t>(block->occupation))(
                loop, text::duration_of_ns(block->duration_ns()));
            if (block->occupation == Occupation::not_run) {
                verdict.advice = words::rule::loop_left_alone;
            }
        } else if (is_waiting && (it.run.is_one_look || it.run.end.thread(it.loop).wait)) {
            verdict.summary = words::rule::loop_is_waiting(loop);
        } else {
            return std::nullopt;
        }
        return verdict;
    }

    /// A simulation that does not run its loop is only playing a backlog, if it has one.
    static Judgement judge(const ChannelCase& it) {
        Judgement verdict = judge(it.on_its_loop());
        const bool is_explained =
            verdict && verdict->severity == Severity::note && LoopBacklog::judge(it);
        return is_explained ? std::nullopt : verdict;
    }
};

struct SleepingLoop {
    static constexpr About about{
        "sleeping-loop", words::rule::sleeping_loop, 5, Sight::samples, {Aspect::tasks}};

    static Judgement judge(const ChannelCase& it) {
        const std::optional<Holdup>& doze = it.channel.work.worst(Trouble::dozing);
        const bool is_long = doze && doze->duration_ns() >= threshold::long_wait_ns;
        if (!doze || (!is_long && !it.run.is_simulated())) {
            return std::nullopt;
        }
        const std::string& loop = it.names[it.channel.loop];
        return Verdict{
            problem_if(is_long), doze->position,
            is_long ? words::rule::loop_slept_on(loop, text::duration_of_ns(doze->duration_ns()))
                    : words::rule::loop_sleeps_on(loop),
            evidence_of(it.on_its_loop(), *doze)};
    }
};

}  // namespace highwater::diagnosis
