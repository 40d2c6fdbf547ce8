#include "visualizer/diagnosis/endings.hpp"

#include <string>

namespace highwater::diagnosis {

void Endings::note(const Scene& scene, const trace::Tables& tables, const Levels& levels,
                   const Clocks& clocks) {
    using enum trace::EventKind;
    if (const auto done = as<promise_done>(scene.event)) {
        if (const std::string& outcome = tables.name(done->outcome);
            outcome != "ok" && outcome != "cancelled") {
            unheard.emplace(scene.event.message, Failure{scene.position, done->outcome});
        }
    } else if (scene.is(listener_called) || scene.is(failure_noticed)) {
        unheard.erase(scene.event.message);
    } else if (scene.is(close_called)) {
        is_close_called_ = true;
    } else if (scene.is(shutdown_called)) {
        is_close_called_ = true;
        request_ = Request::shutdown;
    } else if (scene.is(write_called)) {
        has_write_after_close_ = is_close_called_;
    } else if (scene.enters_the_head(trace::Operation::close)) {
        request_ = Request::close;
    } else if (scene.is(buffer_detached)) {
        note_detachment(scene, levels, clocks);
    }
}

void Endings::note_detachment(const Scene& scene, const Levels& levels, const Clocks& clocks) {
    const trace::SocketState& socket = scene.channel.socket;
    const bool peer_has_gone = socket.reset || (socket.last_call && socket.last_call->taken < 0);
    // The close cannot be blamed for what was written after it.
    Reading reading = levels.latest();
    reading.tasks = has_write_after_close_ ? trace::Load{} : reading.tasks;
    const trace::Load unsent = reading.held();
    if (request_ != Request::none && !peer_has_gone && (unsent.bytes > 0 || unsent.unweighed > 0)) {
        loss = std::make_unique<Loss>(Loss{.reading = reading,
                                           .is_shutdown = request_ == Request::shutdown,
                                           .silence_ns = levels.stall.age_ns(clocks.unblocked_ns),
                                           .longest_pause_ns = levels.stall.longest_ns()});
    }
}

}  // namespace highwater::diagnosis
