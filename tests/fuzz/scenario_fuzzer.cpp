// The input is a scenario. If it parses and is small, it is played in both ways.
#include <algorithm>
#include <sstream>

#include "fuzz/fuzzing.hpp"
#include "highwater/scenario/budget.hpp"
#include "highwater/scenario/limits.hpp"
#include "highwater/scenario/outline.hpp"
#include "highwater/scenario/parser.hpp"
#include "highwater/scenario/play.hpp"
#include "highwater/trace/snapshot.hpp"

namespace highwater::fuzz {
namespace {

using scenario::Trigger;

/// Whether it may bring its own trigger about, and so go on up to a limit.
bool may_feed_itself(const scenario::Reaction& reaction) {
    return reaction.is_standing && reaction.trigger.event == Trigger::Event::writability &&
           !std::holds_alternative<scenario::Call>(reaction.action.what);
}

/// The limits allow runs of many seconds, which would leave the fuzzer no time for others.
bool is_quick(const scenario::Scenario& parsed) {
    std::int64_t actions = 0;
    ByteCount bytes = 0;
    std::int64_t milliseconds = 0;
    ByteCount narrowest = std::max<ByteCount>(parsed.send_buffer_size, 1);
    for (const std::size_t index : parsed.order) {
        const scenario::Step& step = parsed.steps[index];
        const auto* reaction = std::get_if<scenario::Reaction>(&step.what);
        if (reaction != nullptr && may_feed_itself(*reaction)) {
            return false;
        }
        actions += 1;
        if (const scenario::Action* action = step.action()) {
            const std::int64_t rounds =
                action->times * (reaction != nullptr && reaction->is_standing ? 10 : 1);
            actions += rounds * scenario::cost_of(*action).actions;
            bytes += rounds * scenario::cost_of(*action).bytes;
            milliseconds += action->is(scenario::Call::block) ? rounds * action->amount : 0;
        } else if (const auto* limit = std::get_if<scenario::SocketLimit>(&step.what)) {
            narrowest = limit->bytes > 0 ? std::min(narrowest, limit->bytes) : narrowest;
        } else if (const auto* wait = std::get_if<scenario::Wait>(&step.what)) {
            milliseconds += wait->milliseconds;
        }
    }
    const auto ticks_too_often = [milliseconds](const scenario::HandlerSpec& handler) {
        using Kind = scenario::HandlerSpec::Kind;
        return (handler.kind == Kind::idle && milliseconds / handler.threshold > 30) ||
               (handler.kind == Kind::shape && milliseconds > 30'000);
    };
    return parsed.channels <= 3 && actions <= 200 && bytes <= 1 << 20 && bytes / narrowest <= 200 &&
           std::ranges::none_of(parsed.handlers, ticks_too_often);
}

/// The set-up lines that a step needs, to be parsed alone.
std::string set_up_for(const scenario::Step& step, int channels) {
    const auto* acts = std::get_if<scenario::ThreadActs>(&step.what);
    const bool is_executor = acts != nullptr && acts->thread.starts_with("executor");
    return "channels " + std::to_string(channels) + "\n" +
           (is_executor ? "handler encoder on " + acts->thread + "\n" : "");
}

void play(const scenario::Scenario& parsed) {
    std::ostringstream out;
    scenario::Warnings warnings;
    scenario::write_transcript(parsed, out, warnings);
    for (const LineNote& warning : warnings) {
        require_fit_for_a_terminal(warning.text());
    }
    require_fit_for_a_terminal(out.view());

    trace::Snapshot snapshot;
    for (const trace::Event& event : scenario::record(parsed).events) {
        snapshot.apply(event);
    }
    if (!parsed.order.empty()) {
        const trace::ChannelState& channel =
            snapshot.channel(static_cast<trace::Id>(parsed.channels));
        const std::string_view last_line = out.view().substr(out.view().rfind("  = "));
        const std::string_view state = last_line.substr(last_line.find("pending="));
        const std::string pending = channel.detached ? "-" : std::to_string(channel.pending);
        const std::string sent = " sent=" + std::to_string(channel.socket.sent) + " ";
        require(state.starts_with("pending=" + pending + " ") &&
                    state.find(sent) != std::string_view::npos,
                "the trace and the transcript end in the same state");
    }
}

void try_scenario(std::string_view text) {
    scenario::Scenario parsed;
    try {
        parsed = scenario::parse(text, "input");
    } catch (const InputError& error) {
        require_fit_for_a_terminal(error.what());
        require(error.faults().size() <= scenario::limits::notes + 1, "errors are bounded");
        return;
    }
    const scenario::Outline outline = scenario::outline_of(text);
    require(outline.familiar == outline.statements, "a valid scenario is known for one");
    if (!parsed.steps.empty()) {
        const std::string& clean = parsed.steps.back().text;
        require(scenario::parse(set_up_for(parsed.steps.back(), parsed.channels) + clean, "clean")
                        .steps.at(0)
                        .text == clean,
                "a step's standard spelling parses to itself");
    }
    try {
        if (is_quick(parsed)) {
            play(parsed);
        }
    } catch (const InputError& limit) {
        require_fit_for_a_terminal(limit.what());
        require(std::string_view(limit.what()).find(" at most ") != std::string_view::npos,
                "only a limit stops a run");
    }
}

}  // namespace
}  // namespace highwater::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    highwater::fuzz::try_scenario(highwater::fuzz::as_text(data, size));
    return 0;
}
