#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "highwater/loop/executor_group.hpp"
#include "highwater/scenario/handlers.hpp"
#include "highwater/scenario/observer.hpp"

namespace highwater::scenario {

/// Internal: what a scenario's set-up lines describe: the loop, the executors, the channels with
/// their handlers, and direct memory. It reports what the loop and the sockets do.
class Service {
public:
    /// The recorder, the budget and the reporter must outlive it.
    Service(const Scenario& scenario, trace::Recorder* recorder, Budget& budget,
            const Reporter& report, const Observer::React& react);

    [[nodiscard]] sim::Simulation& simulation() { return simulation_; }
    [[nodiscard]] int channel_count() const { return static_cast<int>(members_.size()); }
    /// The numbers that a step's channel stands for. `usual` is meant if it names none.
    [[nodiscard]] std::vector<int> channels_named(int named, int usual = 1) const;
    [[nodiscard]] const sim::Connection& connection(int number) const {
        return member(number).connection;
    }
    [[nodiscard]] Channel& channel(int number) const { return connection(number).channel; }

    void select();
    /// The loop or an executor runs its own tasks until none is left. The loop selects first.
    void run(const std::string& thread);
    /// Time passes, and the timers that come due meanwhile wake their executors.
    void wait(Nanoseconds duration);

    void peer_send(int number, ByteCount bytes) const;
    void drain(int number) const;

    /// For a writer's own direct buffer, which no allocator makes. False if there is no room.
    [[nodiscard]] bool take_memory(ByteCount bytes, const Channel& destination);
    void give_memory_back(ByteCount bytes) { writers_memory_ -= bytes; }

    void report_state() const;

private:
    struct Member {
        sim::Connection connection;
        std::shared_ptr<Observer> observer;
        std::vector<std::shared_ptr<QueueingHandler>> queues;
    };

    void add_executors(const Scenario& scenario);
    void limit_memory(ByteCount bytes);
    void connect(const Scenario& scenario, const Observer::React& react);
    void add_listener(WaterMarks marks);
    void watch_loop(bool show_pool);
    void watch_socket(int number);

    [[nodiscard]] const Member& member(int number) const {
        return members_.at(static_cast<std::size_t>(number - 1));
    }
    [[nodiscard]] std::optional<Nanoseconds> next_deadline() const;
    [[nodiscard]] std::int64_t queued_tasks() const;
    void run_those_awake();
    [[nodiscard]] ByteCount memory_in_use() const;
    [[nodiscard]] bool has_room_for(ByteCount bytes) const;

    Budget& budget_;
    const Reporter& report_;
    std::optional<ByteCount> memory_limit_;
    ByteCount writers_memory_ = 0;
    std::map<std::string, EventExecutorGroup> groups_;  // One for each executor.
    sim::Simulation simulation_;
    std::vector<sim::SteppedLoop*> executors_;  // The loop is the first.
    std::deque<Member> members_;
};

}  // namespace highwater::scenario
