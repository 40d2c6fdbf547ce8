#include "visualizer/playback/cursor.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "visualizer/text/narration.hpp"
#include "visualizer/text/screen_words.hpp"

namespace highwater::playback {

bool is_within(const trace::Tables& tables, std::uint32_t frame, std::uint32_t outer) {
    while (frame > outer) {
        frame = tables.frames[frame].caller;
    }
    return frame == outer;
}

Cursor::Cursor(SharedRun run)
    : run_(std::move(run)), snapshot_(run_->timeline().snapshot_after(0)) {}

void Cursor::seek(std::size_t position) { run_->timeline().move(snapshot_, position); }

const trace::ChannelState& Cursor::channel(trace::Id id) const { return snapshot_.channel(id); }

const trace::Event* Cursor::handler_call() const {
    constexpr std::size_t furthest_look = 512;
    const trace::Event* now = run_->checkpoint_at(position()) ? nullptr : event();
    if (now == nullptr || now->kind == trace::EventKind::handler_skipped ||
        now->kind == trace::EventKind::handler_entered) {
        return now;
    }
    for (std::size_t back = 1; back < std::min(position(), furthest_look); ++back) {
        const trace::Event* earlier = run_->event_at(position() - back);
        if (earlier->kind == trace::EventKind::handler_entered && earlier->frame != 0 &&
            earlier->thread == now->thread && earlier->channel == now->channel &&
            is_within(run_->trace().tables, now->frame, earlier->frame)) {
            return earlier;
        }
    }
    return nullptr;
}

std::string Cursor::narration() const {
    if (position() == 0 && !run_->remark().empty()) {
        return run_->remark();
    }
    if (run_->checkpoint_at(position())) {
        return text::narrate({.kind = trace::EventKind::checkpoint_ended}, snapshot_,
                             run_->names());
    }
    if (position() == 0 || position() == run_->opening()) {
        return std::string(position() == run_->size() ? words::nothing_happens
                                                      : words::nothing_yet);
    }
    return text::narrate(*event(), snapshot_, run_->names());
}

}  // namespace highwater::playback
