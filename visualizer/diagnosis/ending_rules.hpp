#pragma once

#include <algorithm>

#include "visualizer/diagnosis/rule.hpp"
#include "visualizer/text/java_frames.hpp"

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
        using enum Endings::Closer;
        const trace::Load unsent = loss->reading.held();
        const auto& cause = loss->closer == shutdown ? words::rule::shut_down_too_soon
                            : loss->closer == timer  ? words::rule::timer_closed
                                                     : words::rule::closed_too_soon;
        Verdict verdict{Severity::problem, loss->reading.position, cause(weight_of(unsent)),
                        evidence_of(loss->reading)};
        if (loss->closer == timer) {
            verdict.advice = words::rule::timer_loses_data;
        }
        const std::int64_t silence_ns = it.channel.endings.silence_at_close_ns;
        const std::string silence = text::duration_of_ns(silence_ns);
        const auto excuse = [&](const std::string& why) {
            verdict.severity = Severity::note;
            verdict.summary = words::two_sentences(verdict.summary, why);
        };
        if (silence_ns >= threshold::stall_ns && silence_ns > loss->longest_pause_ns) {
            excuse(words::rule::gave_up_on_peer(silence));
        } else if (loss->closer == eviction) {
            excuse(words::rule::evicted_peer);
        } else if (silence_ns > 0) {
            namespace said = words::report;
            const std::string pause = text::duration_of_ns(loss->longest_pause_ns);
            verdict.evidence.push_back(
                {said::peer, silence_ns > loss->longest_pause_ns
                                 ? said::silent_for(silence)
                                 : said::silent_but_reading(silence, pause)});
        }
        if (const std::string line = line_that_closed(it); !line.empty()) {
            verdict.evidence.push_back({words::report::closed_by, line});
        }
        return verdict;
    }

    static std::string line_that_closed(const ChannelCase& it) {
        const auto [site, frame] = it.channel.endings.close_call;
        const trace::Tables& tables = *it.run.tables;
        return site != 0
                   ? text::call_in(text::frames_of(tables, frame), tables.sites.at(site).function)
                   : "";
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
        // Whatever a close cuts off, channelInactive at least says that there was a close.
        const auto untold =
            std::ranges::find_if(unheard, [](const auto& each) { return !each.second.is_cut_off; });
        const auto& [message, failure] = untold != unheard.end() ? *untold : *unheard.begin();
        return Verdict{
            problem_if(!failure.is_cut_off),
            failure.position,
            words::rule::failed_unheard(text::message_name(message), it.names[failure.cause]),
            {{words::report::unheard_failures, words::report::count_of_writes(unheard.size())}}};
    }
};

}  // namespace highwater::diagnosis
