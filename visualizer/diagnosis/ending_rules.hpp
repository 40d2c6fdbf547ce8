#pragma once

#include "visualizer/diagnosis/rule.hpp"

// Writes that end badly.
namespace highwater::diagnosis {

struct CloseLosesData {
    static constexpr About about{"close-loses-data",
                                 words::rule::close_loses_data,
                                 14,
                                 Sight::over_time,
                                 {Aspect::calls, Aspect::list, Aspect::pipeline}};

    /// To close a peer that has stopped is the repair for another finding, and so only a note.
    static Judgement judge(const ChannelCase& it) {
        const Endings::Loss* loss = it.channel.endings.loss.get();
        if (loss == nullptr) {
            return std::nullopt;
        }
        namespace said = words::report;
        const auto& cause =
            loss->is_shutdown ? words::rule::shut_down_too_soon : words::rule::closed_too_soon;
        Verdict verdict{Severity::problem, loss->reading.position,
                        cause(loss->reading.held().messages, weight_of(loss->reading.held())),
                        evidence_of(loss->reading)};
        if (loss->silence_ns < threshold::stall_ns) {
            return verdict;
        }
        const std::string silence = text::duration_of_ns(loss->silence_ns);
        if (loss->silence_ns > loss->longest_pause_ns) {
            verdict.severity = Severity::note;
            verdict.summary =
                words::two_sentences(verdict.summary, words::rule::gave_up_on_peer(silence));
        } else {
            verdict.evidence.push_back(
                {said::peer,
                 said::silent_but_reading(silence, text::duration_of_ns(loss->longest_pause_ns))});
        }
        return verdict;
    }
};

struct UnseenFailure {
    static constexpr About about{
        "unseen-failure", words::rule::unseen_failure, 14, Sight::over_time, {Aspect::promises}};

    static Judgement judge(const ChannelCase& it) {
        const auto& unheard = it.channel.endings.unheard;
        if (unheard.empty()) {
            return std::nullopt;
        }
        const auto& [message, failure] = *unheard.begin();
        return Verdict{
            Severity::problem,
            failure.position,
            words::rule::failed_unheard(text::message_name(message), it.names[failure.cause]),
            {{words::report::unheard_failures, words::report::count_of_writes(unheard.size())}}};
    }
};

}  // namespace highwater::diagnosis
