#pragma once

#include <algorithm>

#include "visualizer/diagnosis/rule.hpp"

// Why bytes pile up in a channel.
namespace highwater::diagnosis {

struct ReadsWhileBlocked {
    static constexpr About about{"reads-while-blocked",
                                 words::rule::reads_while_blocked,
                                 15,
                                 Sight::samples,
                                 {Aspect::calls, Aspect::reads, Aspect::writability, Aspect::list}};

    static Judgement judge(const ChannelCase& it) {
        const Reading* peak = it.channel.causes.at_flood.get();
        if (peak == nullptr) {
            return std::nullopt;
        }
        const auto& [source, rounds, writes, bytes] = it.channel.causes.flood;
        const std::string added = text::amount_of_bytes(bytes);
        std::vector<Evidence> clues = auto_read_of(it, source);
        clues.push_back({words::report::late_writes, text::grouped(writes)});
        return Verdict{Severity::problem, peak->position,
                       source == it.id
                           ? words::rule::replies_pile_up(rounds, added)
                           : words::rule::relay_piles_up(it.names.channel(source), rounds, added),
                       evidence_of(*peak, std::move(clues))};
    }

    /// Then the repair is to stop reading, and not to stop writing what has been read.
    static bool explains_the_pile(const ChannelCase& it) {
        const trace::Aspects known = it.run.is_sampled ? it.channel.seen : it.run.header.recorded;
        return known.has_all(about.needs) && it.channel.causes.is_filled_by_reads();
    }

    /// Of a relay whose source is still being read at the end of the run.
    static std::vector<Evidence> auto_read_of(const ChannelCase& it, trace::Id source) {
        const auto is_set_to = [](const trace::ChannelState& channel, bool is_on) {
            return channel.known.has(Aspect::reads) && !channel.detached &&
                   channel.input.auto_read == is_on;
        };
        if (source == it.id || !is_set_to(it.run.end.channel(source), true)) {
            return {};
        }
        namespace said = words::report;
        const auto& clue = is_set_to(it.end, false) ? said::wrong_one_paused : said::source_reads;
        return {{said::auto_read, clue(it.names.channel(source))}};
    }
};

struct IgnoresBackpressure {
    static constexpr About about{"ignores-backpressure",
                                 words::rule::ignores_backpressure,
                                 9,
                                 Sight::one_look,
                                 {Aspect::counter, Aspect::marks}};

    static Judgement judge(const ChannelCase& it) {
        const Reading* peak = it.channel.levels.overfull.get();
        if (peak == nullptr || !peak->is_above_mark(peak->pending - peak->largest_charge) ||
            ReadsWhileBlocked::explains_the_pile(it)) {
            return std::nullopt;
        }
        const std::string pending = text::amount_of_bytes(peak->pending);
        const std::string high = text::amount_of_bytes(peak->high_mark);
        const std::int64_t messages = peak->held().messages;
        std::string summary;
        if (peak->was_found && messages >= threshold::many_messages) {
            if (it.channel.sightings && it.channel.sightings->fills_only_in_bursts()) {
                return Verdict{Severity::note, peak->position,
                               words::rule::found_in_a_burst(messages, pending, high),
                               evidence_of(*peak)};
            }
            summary = words::rule::found_overfull(messages, pending, high);
        } else if (peak->late_writes >= threshold::late_writes) {
            summary = words::rule::went_on_writing(peak->late_writes, pending, high);
        } else {
            return std::nullopt;
        }
        return Verdict{Severity::problem, peak->position, summary, evidence_of(*peak)};
    }
};

struct BlindEstimate {
    static constexpr About about{"blind-estimate",
                                 words::rule::blind_estimate,
                                 11,
                                 Sight::one_look,
                                 {Aspect::tasks, Aspect::counter, Aspect::marks}};

    static std::optional<text::Words> lacks(const ChannelCase& it) {
        return it.channel.levels.has_unweighed_tasks ? std::optional(words::report::weights)
                                                     : std::nullopt;
    }

    static Judgement judge(const ChannelCase& it) {
        const Reading* peak = it.channel.levels.underestimated.get();
        if (peak == nullptr || peak->tasks.messages < threshold::many_messages) {
            return std::nullopt;
        }
        return Verdict{Severity::problem, peak->position,
                       words::rule::objects_outweigh(peak->tasks.messages, weight_of(peak->tasks),
                                                     text::amount_of_bytes(peak->task_estimate)),
                       evidence_of(*peak)};
    }
};

struct HiddenQueue {
    static constexpr About about{
        "hidden-queue", words::rule::hidden_queue, 11, Sight::one_look, {Aspect::marks}};

    static std::optional<text::Words> lacks(const ChannelCase& it) {
        const bool knows = it.channel.seen.has(Aspect::holdings) && !it.end.has_secret_holder &&
                           it.last().handlers.unweighed == 0;
        return knows ? std::nullopt : std::optional(fact_in_words(Aspect::holdings));
    }

    static Judgement judge(const ChannelCase& it) {
        const Reading* peak = it.channel.levels.hidden.get();
        if (peak == nullptr) {
            return std::nullopt;
        }
        Verdict verdict{Severity::problem, peak->position, "", evidence_of(*peak)};
        const std::string bytes = text::amount_of_bytes(peak->uncounted);
        if (peak->files.bytes > peak->uncounted && peak->is_far_above_mark(peak->files.bytes)) {
            verdict.severity = problem_if(peak->files.messages >= threshold::many_files);
            verdict.summary = words::rule::files_hide(peak->files.messages, weight_of(peak->files));
            verdict.advice = words::rule::hidden_files;
        } else if (!peak->is_far_above_mark(peak->uncounted)) {
            verdict.summary = words::rule::streams_hide(peak->handlers.messages);
        } else if (has_stopped_the_writer(*peak)) {
            verdict.severity = Severity::note;
            verdict.summary = words::rule::handler_has_own_limit(bytes);
            verdict.advice = words::rule::handlers_limit;
        } else {
            verdict.severity = problem_if(peak->handlers.messages > 1);
            verdict.summary = peak->holder != 0
                                  ? words::rule::handler_hides(it.names[peak->holder], bytes)
                                  : words::rule::handlers_hide(bytes);
            verdict.advice = advice_by_place(it);
        }
        return verdict;
    }

    /// Only a real service says where in a handler the bytes are.
    static words::rule::Advice advice_by_place(const ChannelCase& it) {
        if (!it.channel.sightings || it.channel.sightings->latest.holdings.empty()) {
            return about.advice;
        }
        const Holding& largest =
            *std::ranges::max_element(it.channel.sightings->latest.holdings, {},
                                      [](const Holding& each) { return each.share.bytes; });
        if (HoldingReport::is_a_stream(it.names[largest.share.name])) {
            return words::rule::hidden_in_stream;
        }
        const std::string handler = it.names.handler(largest.handler);
        const bool is_nettys =
            handler.ends_with("ChunkedWriteHandler") || handler.ends_with("TrafficShapingHandler");
        return is_nettys ? about.advice : words::rule::hidden_in_field;
    }

    /// With a user's bit, as a traffic shaper does.
    static bool has_stopped_the_writer(const Reading& reading) {
        return reading.is_unwritable() && !reading.is_over_the_marks && !reading.was_found &&
               reading.late_writes < threshold::late_writes;
    }
};

struct PeerStalled {
    static constexpr About about{"peer-stalled",
                                 words::rule::peer_stalled,
                                 14,
                                 Sight::samples,
                                 {Aspect::list, Aspect::sends}};

    /// A service that has ridden a stall out has done all that it could.
    static Judgement judge(const ChannelCase& it) {
        const Episode* stall = it.channel.levels.stall.worst();
        if (stall == nullptr || stall->duration_ns < threshold::stall_ns) {
            return std::nullopt;
        }
        const auto& cause = stall->lasts ? words::rule::peer_takes_nothing
                            : stall->duration_ns == it.channel.endings.silence_at_close_ns
                                ? words::rule::peer_took_nothing_to_the_end
                                : words::rule::peer_took_nothing;
        return Verdict{
            problem_if(stall->lasts), stall->reading.position,
            cause(weight_of(stall->reading.flushed), text::duration_of_ns(stall->duration_ns)),
            evidence_of(stall->reading)};
    }
};

}  // namespace highwater::diagnosis
