#include "visualizer/diagnosis/endings.hpp"

#include <string>

namespace highwater::diagnosis {

void Endings::note(const Scene& scene, const trace::Tables& tables, const Levels& levels,
                   const Clocks& clocks) {
    using enum trace::EventKind;
    const trace::Id message = scene.event.message;
    if (const auto done = as<promise_done>(scene.event)) {
        if (const std::string& outcome = tables.name(done->outcome);
            outcome != "ok" && outcome != "cancelled") {
            const bool is_in_time = first_refused_ == 0 || message < first_refused_;
            unheard.emplace(
                message, Failure{scene.position, done->outcome, outcome == "closed" && is_in_time});
        }
    } else if (scene.is(listener_called) || scene.is(failure_noticed)) {
        unheard.erase(message);
    } else if (scene.is(write_called)) {
        has_write_after_close_ = is_close_called_;
        first_refused_ = first_refused_ == 0 && scene.channel.detached ? message : first_refused_;
    } else if (scene.is(buffer_detached)) {
        note_detachment(scene, levels, clocks);
    } else {
        note_closing(scene, tables);
    }
}

void Endings::note_closing(const Scene& scene, const trace::Tables& tables) {
    using enum trace::EventKind;
    if (scene.enters_a_handler(trace::Operation::writability_changed)) {
        warning_frame_ = scene.event.frame;
    } else if (const auto check = as<writability_checked>(scene.event); check && !check->writable) {
        found_unwritable_at_ = scene.position;
    } else if (scene.is(close_called) && !is_close_called_) {
        is_close_called_ = true;
        close_call = {scene.event.site, scene.event.frame};
        closer_ = follows_from_warning(scene, tables) ? Closer::eviction : closer_;
    } else if (scene.is(shutdown_called)) {
        is_close_called_ = is_closed_here_ = true;
        closer_ = Closer::shutdown;
    } else if (scene.enters_the_head(trace::Operation::close)) {
        is_closed_here_ = true;
        const auto& task = scene.before.executor(scene.event.thread).running;
        closer_ = task && tables.name(task->label) == "timer" ? Closer::timer : closer_;
    }
}

bool Endings::follows_from_warning(const Scene& scene, const trace::Tables& tables) const {
    std::uint32_t frame = scene.event.frame;
    while (frame > warning_frame_) {
        frame = tables.frames.at(frame).caller;
    }
    const bool is_in_callback = frame != 0 && frame == warning_frame_;
    return !scene.channel.writable() &&
           (is_in_callback || found_unwritable_at_ + 1 == scene.position);
}

void Endings::note_detachment(const Scene& scene, const Levels& levels, const Clocks& clocks) {
    silence_at_close_ns = levels.stall.age_ns(clocks.unblocked_ns);
    const trace::SocketState& socket = scene.channel.socket;
    const bool peer_has_gone = socket.reset || (socket.last_call && socket.last_call->taken < 0);
    Reading reading = levels.latest();
    // The close cannot be blamed for what was written after it.
    reading.tasks = has_write_after_close_ ? trace::Load{} : reading.tasks;
    if (reading.has_streams()) {
        reading.handlers = trace::Load::of(reading.handlers.messages, trace::not_known);
    }
    const trace::Load unsent = reading.held();
    if (is_closed_here_ && !peer_has_gone && (unsent.bytes > 0 || unsent.unweighed > 0)) {
        loss = std::make_unique<Loss>(Loss{reading, closer_, levels.stall.longest_ns()});
    }
}

}  // namespace highwater::diagnosis
