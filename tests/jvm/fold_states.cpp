// fold_states TRACE...: for the end of each step of each trace, prints each channel's state as the
// viewer folds it, in the words of a transcript's state line; and what of pending it cannot
// explain.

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

/// The part of pending that is no entry's, no queued task's and no handler's.
std::int64_t unexplained_charge(const Snapshot& state, Id id) {
    const ChannelState& channel = state.channel(id);
    std::int64_t rest = channel.pending_in_tasks;
    for (const HandlerState& handler : channel.handlers) {
        rest -= handler.counted;
    }
    for (const auto& [name, executor] : state.executors) {
        for (const TaskState& task : executor.queue) {
            rest -= task.channel == id ? task.charge : 0;
        }
    }
    return channel.detached ? 0 : rest;
}

const char* yes_or_no(bool flag) { return flag ? "yes" : "no"; }

void print_state(const char* file, const Trace& trace, const Snapshot& state) {
    for (const auto& [id, channel] : state.channels) {
        const ExecutorState& loop = state.executor(channel.loop);
        fmt::print(
            "{} {} {} pending={} writable={} flushed=[{}] unflushed=[{}] tasks={} op_write={} "
            "sent={} auto_read={} unexplained={}\n",
            file, trace.tables.name(state.step_text), id,
            channel.detached ? "-" : std::to_string(channel.pending), yes_or_no(channel.writable()),
            sizes_of(channel, Standing::flushed), sizes_of(channel, Standing::unflushed),
            std::ssize(loop.queue) + loop.unlisted, yes_or_no(channel.socket.op_write),
            channel.socket.sent, yes_or_no(channel.input.auto_read), unexplained_charge(state, id));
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
