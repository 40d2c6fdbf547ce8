#include "highwater/scenario/lacks.hpp"

#include <algorithm>

#include "highwater/scenario/letters.hpp"
#include "highwater/text/scenario_words.hpp"

namespace highwater::scenario {
namespace {

std::optional<text::Fact> refused_if(bool is_lacking, std::string_view what,
                                     const Release& release) {
    return is_lacking ? std::optional(words::not_in_release.fact(quote(what), release.name))
                      : std::nullopt;
}

}  // namespace

// 4.0.29 has executors and a chunked handler, but the port follows only later ones there.
std::optional<text::Fact> lack_in_release(const HandlerSpec& handler, const Release& release) {
    const bool is_4_0 = &release == &netty_4_0_29;
    if (handler.kind == HandlerSpec::Kind::consolidate && !release.has_flush_consolidation) {
        return refused_if(true, "handler consolidate", release);
    }
    return handler.kind == HandlerSpec::Kind::chunked
               ? refused_if(is_4_0, "handler chunked", release)
               : refused_if(is_4_0 && !handler.executor.empty(), "on executor", release);
}

std::optional<text::Fact> lack_in_release(const Step& step, const Release& release) {
    const bool asks = step.action() != nullptr && step.action()->is(Call::ask);
    return refused_if(asks && !release.has_distance_queries, "ask", release);
}

// That release has two classes of task with a pool each, which the port does not follow.
std::optional<text::Fact> lack_of_pools_in(const Release& release) {
    return refused_if(release.recycler == RecyclerPolicy::unfiltered, "show pool", release);
}

std::optional<text::Fact> lack_in_set_up(const Step& step, const Scenario& scenario) {
    const Action* action = step.action();
    const int channel = std::max(step.channel, action != nullptr ? action->channel : usual_channel);
    if (channel > scenario.channels) {
        return words::no_such_channel.fact(channel);
    }
    const auto* acts = std::get_if<ThreadActs>(&step.what);
    if (acts != nullptr && acts->thread.starts_with("executor") &&
        std::ranges::count(scenario.handlers, acts->thread, &HandlerSpec::executor) == 0) {
        return words::no_such_executor.fact(acts->thread);
    }
    return std::nullopt;
}

}  // namespace highwater::scenario
