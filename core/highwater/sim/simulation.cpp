#include "highwater/sim/simulation.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "highwater/channel/transport.hpp"
#include "highwater/trace/recorder.hpp"
#include "highwater/trace/thread_scope.hpp"

namespace highwater::sim {
namespace {

/// Steps and the peer belong to no thread of this process.
constexpr std::string_view nobody;

}  // namespace

Simulation::Simulation(const Release& release, trace::Recorder* recorder)
    : release_(release), recorder_(recorder) {
    executors_.emplace_back(std::string(loop_thread), now_);
    if (recorder_ != nullptr) {
        recorder_->set_clock([this] { return now_.count(); });
    }
}

Simulation::~Simulation() {
    const trace::ThreadScope untraced(nullptr, nobody);
    for (SteppedLoop& executor : executors_) {
        executor.discard_tasks();
    }
    for (const auto& [channel, socket] : connections_) {
        channel->transport().abandon();
    }
    connections_.clear();
    if (recorder_ != nullptr) {
        recorder_->set_clock([end = now_] { return end.count(); });
    }
}

Connection Simulation::connect(const ConnectionOptions& options) {
    ChannelOptions channel_options = options.channel;
    channel_options.release = &release_;
    channel_options.allocator = allocator_;
    auto owned_socket = std::make_unique<ScriptedSocket>(options.socket);
    ScriptedSocket& socket = *owned_socket;
    socket.recorder_ = recorder_;
    Ref<Channel> channel;
    on(loop_thread, [&] {
        channel = make_ref<Channel>(loop(), std::move(owned_socket), channel_options);
        connections_.emplace_back(channel, &socket);
        const bool is_active_early = options.is_accepted && channel->transport().activate();
        if (options.init) {
            options.init(*channel);
        }
        channel->start();
        if (is_active_early) {
            const trace::Frame starting("Transport::start", channel->trace_about());
            channel->transport().announce_active();
        }
    });
    return {*channel, socket};
}

void Simulation::add_listener(WaterMarks marks, const std::vector<const Channel*>& children) {
    const Channel& listener = connect({.socket = {.connected = false},
                                       .channel = {.water_marks = marks, .name = "listener"}})
                                  .channel;
    on(loop_thread, [&] {
        const trace::Frame listening("Simulation::add_listener", listener.trace_about());
        trace::emit(trace::EventKind::channel_listens);
        for (const Channel* child : children) {
            const trace::Frame accepting("accept", child->trace_about());
            trace::emit(trace::EventKind::channel_accepted, 0, listener.trace_id());
        }
    });
}

SteppedLoop& Simulation::add_executor(std::string name) {
    if (find_executor(name) != nullptr) {
        throw std::invalid_argument("there is an executor called " + name + " already");
    }
    SteppedLoop& executor = executors_.emplace_back(std::move(name), now_);
    on(executor.name(), [] {});
    return executor;
}

void Simulation::step(std::string_view caption) {
    const trace::ThreadScope traced(recorder_, nobody);
    trace::emit(trace::EventKind::step, ++steps_, caption);
}

void Simulation::on(std::string_view thread, const std::function<void()>& work) {
    SteppedLoop* executor = find_executor(thread);
    ThreadContext& context = executor != nullptr ? executor->thread() : application_thread(thread);
    if (ThreadContext::is_current(context.id())) {
        work();
        return;
    }
    const ThreadContext::Scope as_that_thread(context);
    const trace::ThreadScope traced(recorder_, thread);
    if (executor != nullptr) {
        executor->wake(/*by_other_thread=*/false);
    }
    work();
    if (executor != nullptr) {
        executor->sleep_if_idle();
    }
}

void Simulation::run_task(std::string_view executor) {
    SteppedLoop* found = find_executor(executor);
    if (found == nullptr) {
        throw std::invalid_argument("there is no executor called " + std::string(executor));
    }
    on(executor, [found] { found->run_one_task(); });
}

void Simulation::select() {
    on(loop_thread, [this] {
        for (ScriptedSocket* socket : sockets()) {
            socket->select();
        }
    });
}

// A copy, because a listener may connect another channel while its caller is going through them.
std::vector<ScriptedSocket*> Simulation::sockets() const {
    std::vector<ScriptedSocket*> sockets;
    sockets.reserve(connections_.size());
    for (const auto& [channel, socket] : connections_) {
        sockets.push_back(socket);
    }
    return sockets;
}

void Simulation::run() {
    on(loop_thread, [this] {
        select();
        while (loop().run_one_task()) {
        }
    });
    run_tasks(/*even_lazy_ones=*/true);
}

void Simulation::run_tasks(bool even_lazy_ones) {
    const auto has_work = [even_lazy_ones](const SteppedLoop& executor) {
        return executor.queued_tasks() > 0 && (even_lazy_ones || !executor.is_asleep());
    };
    for (auto executor = std::ranges::find_if(executors_, has_work); executor != executors_.end();
         executor = std::ranges::find_if(executors_, has_work)) {
        on(executor->name(), [executor] {
            while (executor->run_one_task()) {
            }
        });
    }
}

void Simulation::wait(Nanoseconds duration) {
    now_ += std::clamp(duration, Nanoseconds::zero(), Nanoseconds::max() - now_);
    for (SteppedLoop& executor : executors_) {
        if (const auto deadline = executor.next_deadline(); deadline && *deadline <= now_) {
            on(executor.name(), [&executor] { executor.queue_due_timers(); });
        }
    }
}

void Simulation::run_for(Nanoseconds duration) {
    const Nanoseconds end =
        now_ + std::clamp(duration, Nanoseconds::zero(), Nanoseconds::max() - now_);
    run_until_quiet();
    do {
        Nanoseconds next = end;
        for (const SteppedLoop& executor : executors_) {
            next = std::min(next, executor.next_deadline().value_or(end));
        }
        wait(next - now_);
        run_until_quiet();
    } while (now_ < end);
}

void Simulation::run_until_quiet() {
    run_tasks(/*even_lazy_ones=*/false);
    // A ready socket that takes nothing stays ready for ever, so only progress earns another round.
    for (bool progressed = true; progressed;) {
        progressed = false;
        for (ScriptedSocket* socket : sockets()) {
            const ByteCount sent_before = socket->sent();
            const bool had_input = socket->is_readable();
            if (socket->is_ready()) {
                on(loop_thread, [socket] { socket->select(); });
                run_tasks(/*even_lazy_ones=*/false);
            }
            progressed = progressed || had_input || socket->sent() != sent_before;
        }
    }
}

void Simulation::peer_read(const Connection& connection, ByteCount bytes) {
    const trace::ThreadScope traced(recorder_, nobody);
    const trace::Frame frame("peer", connection.channel.trace_about());
    connection.socket.peer_read(bytes);
}

void Simulation::peer_reset(const Connection& connection) {
    const trace::ThreadScope traced(recorder_, nobody);
    const trace::Frame frame("peer", connection.channel.trace_about());
    connection.socket.peer_reset();
}

void Simulation::peer_write(const Connection& connection, std::string_view bytes) {
    const trace::ThreadScope traced(connection.socket.recorder_, nobody);
    const trace::Frame frame("peer", connection.channel.trace_about());
    connection.socket.peer_write(bytes);
}

void Simulation::peer_shutdown_output(const Connection& connection) {
    connection.socket.input_ended_ = true;
}

Ref<ByteBuf> Simulation::buffer(std::string_view text) const {
    Ref<ByteBuf> result = allocator_.direct_buffer(std::ssize(text));
    result->write_string(text);
    return result;
}

SteppedLoop* Simulation::find_executor(std::string_view name) {
    const auto found = std::ranges::find(executors_, name, &SteppedLoop::name);
    return found != executors_.end() ? &*found : nullptr;
}

ThreadContext& Simulation::application_thread(std::string_view name) {
    const auto found = std::ranges::find(application_threads_, name, &ThreadContext::name);
    return found != application_threads_.end()
               ? *found
               : application_threads_.emplace_back(std::string(name),
                                                   ThreadContext::Role::application);
}

}  // namespace highwater::sim
