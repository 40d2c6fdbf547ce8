// fold_states TRACE...: for the end of each step of each trace, prints each channel's state as the
// viewer folds it, in the words of a transcript's state line.

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <span>
#include <string>

#include "highwater/trace/list_survey.hpp"
#include "highwater/trace/trace_reader.hpp"

namespace {

using namespace highwater::trace;

std::string sizes_of(const ChannelState& channel, Standing wanted) {
    const ListSurvey list(channel);
    std::string sizes;
    auto standing = list.standings.begin();
    for (const EntryState& entry : channel.entries) {
        if (*standing++ == wanted && !channel.detached) {
            const char* form = entry.form == MessageForm::file ? "file:" : "";
            sizes += sizes.empty() ? "" : ",";
            sizes += entry.cancelled ? "cancelled" : fmt::format("{}{}", form, entry.unsent());
        }
    }
    return sizes;
}

const char* yes_or_no(bool flag) { return flag ? "yes" : "no"; }

void print_state(const char* file, const Trace& trace, const Snapshot& state) {
    for (const auto& [id, channel] : state.channels) {
        const ExecutorState& loop = state.executor(channel.loop);
        fmt::print(
            "{} {} {} pending={} writable={} flushed=[{}] unflushed=[{}] tasks={} op_write={} "
            "sent={} auto_read={}\n",
            file, trace.tables.name(state.step_text), id,
            channel.detached ? "-" : std::to_string(channel.pending), yes_or_no(channel.writable()),
            sizes_of(channel, Standing::flushed), sizes_of(channel, Standing::unflushed),
            std::ssize(loop.queue) + loop.unlisted, yes_or_no(channel.socket.op_write),
            channel.socket.sent, yes_or_no(channel.input.auto_read));
    }
}

}  // namespace

int main(int argc, char** argv) {
    for (const char* file : std::span(argv + 1, argv + argc)) {
        std::ifstream in(file);
        const LoadedTrace loaded = read_trace(in, file);
        if (loaded.unknown_events > 0) {
            return 1;
        }
        Snapshot state;
        state.recorded = loaded.trace.header.recorded;
        for (const Event& event : loaded.trace.events) {
            if (event.kind == EventKind::step && state.step != 0) {
                print_state(file, loaded.trace, state);
            }
            state.apply(event);
        }
        print_state(file, loaded.trace, state);
    }
}
