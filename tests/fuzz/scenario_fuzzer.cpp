// The input is a scenario. If it parses and is small, it is played in both ways.
#include <numeric>
#include <sstream>

#include "fuzz/fuzzing.hpp"
#include "highwater/scenario/limits.hpp"
#include "highwater/scenario/outline.hpp"
#include "highwater/scenario/parser.hpp"
#include "highwater/scenario/play.hpp"
#include "highwater/trace/snapshot.hpp"

namespace highwater::fuzz {
namespace {

/// The limits allow runs of many seconds, which would leave the fuzzer no time for others.
bool is_quick(const scenario::Scenario& parsed) {
    std::int64_t actions = 0;
    ByteCount bytes = 0;
    ByteCount narrowest = std::max<ByteCount>(parsed.send_buffer_size, 1);
    for (const std::size_t index : parsed.order) {
        const scenario::Step& step = parsed.steps[index];
        const scenario::Action* action = step.action();
        actions += 1 + (action != nullptr ? action->times : 0);
        if (const auto* write = action ? std::get_if<scenario::Write>(&action->what) : nullptr) {
            bytes += action->times * std::reduce(write->sizes.begin(), write->sizes.end());
        } else if (const auto* limit = std::get_if<scenario::SocketLimit>(&step.what)) {
            narrowest = limit->bytes > 0 ? std::min(narrowest, limit->bytes) : narrowest;
        }
    }
    return actions <= 150 && bytes <= 1 << 20 && bytes / narrowest <= 200;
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
        const trace::ChannelState& channel = snapshot.channels.begin()->second;
        const std::string_view state = out.view().substr(out.view().rfind("  = "));
        const std::string pending = channel.detached ? "-" : std::to_string(channel.pending);
        const std::string sent = " sent=" + std::to_string(channel.socket.sent) + " ";
        require(state.starts_with("  = pending=" + pending + " ") &&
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
        require(scenario::parse(clean, "clean").steps.at(0).text == clean,
                "a step's standard spelling parses to itself");
    }
    if (is_quick(parsed)) {
        play(parsed);
    }
}

}  // namespace
}  // namespace highwater::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    highwater::fuzz::try_scenario(highwater::fuzz::as_text(data, size));
    return 0;
}
