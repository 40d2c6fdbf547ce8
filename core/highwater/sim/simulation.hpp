#pragma once

#include <deque>
#include <functional>
#include <list>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "highwater/channel/channel.hpp"
#include "highwater/sim/scripted_socket.hpp"
#include "highwater/sim/stepped_loop.hpp"

namespace highwater::trace {
class Recorder;
}  // namespace highwater::trace

namespace highwater::sim {

struct Connection {
    Channel& channel;
    ScriptedSocket& socket;
};

struct ConnectionOptions {
    SocketOptions socket{};
    /// The release and the allocator are always the simulation's.
    ChannelOptions channel{};
    /// Adds the handlers. It runs on the loop, before the channel is active.
    std::function<void(Channel&)> init{};
    /// Internal: like one that a server has accepted, the channel is active during `init` already.
    bool is_accepted = false;
};

/// The real channel code in a world that stands still until told: scripted sockets, a stepped
/// event loop, a virtual clock, and threads that are only names. So every run is repeatable.
///
///     Simulation sim;
///     auto [channel, socket] = sim.connect();
///     sim.on("app", [&] { channel.write_and_flush(sim.buffer("hello")); });
///     sim.run();
///
/// At its end it frees everything and calls nobody, so listeners may refer to local variables.
class Simulation {
public:
    static constexpr std::string_view loop_thread = "loop";

    /// Given a recorder, which must outlive it, all that happens is traced in virtual time.
    explicit Simulation(const Release& release = netty_4_1_48, trace::Recorder* recorder = nullptr);
    ~Simulation();
    Simulation(const Simulation&) = delete;
    Simulation& operator=(const Simulation&) = delete;

    /// A further channel on the loop. Both parts live as long as the simulation.
    Connection connect(const ConnectionOptions& options = {});

    /// Internal: a channel that never writes, and that the trace shows as having accepted these.
    void add_listener(WaterMarks marks, const std::vector<const Channel*>& children);

    /// An executor for handlers, whose thread has this name.
    SteppedLoop& add_executor(std::string name);

    /// Marks the start of a step in the trace, with a caption.
    void step(std::string_view caption);

    /// Runs `work` as the named thread: "loop", an executor, or any other name. An executor is
    /// awake meanwhile, and falls asleep afterwards if it has no task.
    void on(std::string_view thread, const std::function<void()>& work);

    /// The executor runs one queued task, if it has any.
    void run_task(std::string_view executor = loop_thread);
    /// The loop flushes each socket that has OP_WRITE set and has room or was reset, and reads
    /// from each that has input.
    void select();
    /// select(), and then all executors run tasks, even lazy ones, until none is left.
    void run();

    /// The clock moves on. Timers that come due join their queues, and nothing runs.
    void wait(Nanoseconds duration);
    /// The clock moves on while the executors act as real ones would: they run when they are
    /// woken, when a socket is ready and when a timer is due, but sleep through lazy tasks.
    void run_for(Nanoseconds duration);

    void peer_read(const Connection& connection, ByteCount bytes = unlimited);
    void peer_reset(const Connection& connection);
    /// The peer sends bytes, or the end of its stream. The channel reads at the next select().
    static void peer_write(const Connection& connection, std::string_view bytes);
    static void peer_shutdown_output(const Connection& connection);

    /// A direct buffer that holds `text`.
    [[nodiscard]] Ref<ByteBuf> buffer(std::string_view text) const;
    [[nodiscard]] const ByteBufAllocator& allocator() const { return allocator_; }
    /// What was taken from allocator() and is not yet released.
    [[nodiscard]] const BufferMeter& live() const { return *meter_; }

    [[nodiscard]] SteppedLoop& loop() { return executors_.front(); }
    [[nodiscard]] Nanoseconds now() const { return now_; }
    [[nodiscard]] const Release& release() const { return release_; }

    /// Internal: live(), for whoever limits it.
    [[nodiscard]] BufferMeter& meter() { return *meter_; }

private:
    friend class World;

    [[nodiscard]] SteppedLoop* find_executor(std::string_view name);
    [[nodiscard]] ThreadContext& application_thread(std::string_view name);
    void run_tasks(bool even_lazy_ones);
    [[nodiscard]] std::vector<ScriptedSocket*> sockets() const;
    void run_until_quiet();

    const Release& release_;
    trace::Recorder* recorder_;
    Nanoseconds now_{0};
    trace::Id steps_ = 0;
    std::shared_ptr<BufferMeter> meter_ = std::make_shared<BufferMeter>();
    ByteBufAllocator allocator_{meter_};
    std::list<ThreadContext> application_threads_;
    std::list<SteppedLoop> executors_;
    std::deque<std::pair<Ref<Channel>, ScriptedSocket*>> connections_;
};

}  // namespace highwater::sim
