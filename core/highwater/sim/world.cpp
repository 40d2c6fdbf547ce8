#include "highwater/sim/world.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>
#include <utility>

#include "highwater/channel/outbound_buffer.hpp"
#include "highwater/sim/referee.hpp"
#include "highwater/text/explorer_words.hpp"

namespace highwater::sim {
namespace {

std::string excerpt(const std::string& bytes) {
    constexpr std::size_t longest = 60;
    std::string text = bytes.substr(0, longest);
    std::ranges::replace_if(
        text, [](char letter) { return letter < ' ' || letter > '~'; }, '.');
    return '"' + text + (bytes.size() > longest ? "...\"" : "\"");
}

}  // namespace

World::World(const Release& release, trace::Recorder& recorder, Referee& referee)
    : simulation_(release, &recorder), referee_(referee) {
    spawn(std::string(Simulation::loop_thread), [this] { serve(simulation_.loop()); });
}

void World::add_reader(const Connection& connection, ByteCount bytes, std::string name) {
    referee_.scheduler().add_repeater(
        std::move(name),
        {.action = words::reads,
         .can_proceed = [connection] { return connection.socket.held() > 0; },
         .why_blocked = [] { return words::has_nothing_to_read; },
         .is_idle = true},
        [this, connection, bytes] { simulation_.peer_read(connection, bytes); });
}

EventExecutor& World::add_executor(const std::string& name) {
    SteppedLoop& executor = simulation_.add_executor(name);
    spawn(name, [this, &executor] { serve(executor); });
    return executor;
}

void World::spawn(const std::string& name, std::function<void()> body) {
    referee_.scheduler().add_thread(name, [this, name, body = std::move(body)] {
        simulation_.on(name, [&] {
            trace::switch_hook() = &referee_;
            try {
                body();
            } catch (const Scheduler::RunIsOver&) {
                throw;
            } catch (...) {
                check(false, words::thread_threw(name, describe(std::current_exception())));
            }
            if (!referee_.scheduler().is_over()) {
                trace::emit(trace::EventKind::thread_ended);
            }
        });
    });
}

// Netty: NioEventLoop.run
void World::serve(SteppedLoop& executor) {
    const bool is_event_loop = &executor == &simulation_.loop();
    const PendingOperation look_for_work{
        .action = words::looks_for_work,
        .where = std::source_location::current(),
        .can_proceed =
            [&] {
                return !executor.is_asleep() || (is_event_loop && has_ready_socket()) ||
                       executor.next_deadline().value_or(Nanoseconds::max()) <= executor.now();
            },
        .why_blocked = [] { return words::is_asleep; },
        .is_idle = true};
    executor.sleep_if_idle();
    while (true) {
        referee_.pause(look_for_work);
        if (referee_.scheduler().is_over()) {
            return;
        }
        executor.wake(/*by_other_thread=*/false);
        if (is_event_loop) {
            simulation_.select();
        }
        executor.queue_due_timers();
        if (!executor.run_one_task()) {
            executor.sleep_if_idle();
        }
    }
}

void World::run() {
    referee_.run({
        .begin_turn = [this](const std::string& caption) { simulation_.step(caption); },
        .advance_clock = [this] { return advance_to_next_timer(); },
        .check_at_rest = [this] { check_counts(); },
        .is_writable =
            [this](trace::Id id) {
                return std::ranges::any_of(simulation_.connections_, [id](const auto& connection) {
                    const ChannelOutboundBuffer* buffer = connection.first->outbound_buffer();
                    return connection.first->trace_id() == id && buffer != nullptr &&
                           buffer->is_writable();
                });
            },
    });
}

void World::turn(std::string_view action, std::source_location where) {
    referee_.pause(
        {.action = action, .where = where, .outcome = [action] { return std::string(action); }});
    trace::emit(trace::EventKind::thread_acted, 0, action, {}, {}, where);
    referee_.note_look();
}

void World::sleep(Nanoseconds /*duration*/, std::source_location where) {
    referee_.wait(trace::WaitCause::sleep, 0,
                  {.action = words::wakes_from_sleep,
                   .where = where,
                   .can_proceed = [] { return false; },
                   .why_blocked = [] { return words::sleeps; },
                   .has_timeout = true});
}

void World::check(bool holds, std::string_view complaint) {
    if (!holds) {
        referee_.find(FindingKind::failed_check, text::verbatim(std::string(complaint)));
    }
}

void World::check_order(const Connection& connection, const std::vector<std::string>& pieces) {
    const std::string& wire = connection.socket.accepted_bytes();
    std::size_t last = 0;
    for (const std::string& piece : pieces) {
        const std::size_t at = wire.find(piece);
        const bool is_repeated = wire.find(piece, at + 1) != std::string::npos;
        const auto* fault = at == std::string::npos ? &words::never_arrived
                            : is_repeated           ? &words::arrived_twice
                            : at < last             ? &words::overtook
                                                    : nullptr;
        if (fault != nullptr) {
            referee_.find(FindingKind::broken_order, fault->fact(excerpt(piece), excerpt(wire)));
            return;
        }
        last = at;
    }
}

bool World::has_ready_socket() const {
    return std::ranges::any_of(simulation_.connections_, [](const auto& connection) {
        return connection.second->is_ready();
    });
}

bool World::advance_to_next_timer() {
    Nanoseconds next = Nanoseconds::max();
    for (const SteppedLoop& executor : simulation_.executors_) {
        // A timer that is overdue belongs to an executor that is stuck, and time will not help it.
        const Nanoseconds deadline = executor.next_deadline().value_or(next);
        next = deadline > simulation_.now_ ? std::min(next, deadline) : next;
    }
    if (next != Nanoseconds::max()) {
        simulation_.now_ = next;
    }
    return next != Nanoseconds::max();
}

void World::check_counts() {
    for (const auto& [channel, socket] : simulation_.connections_) {
        const ChannelOutboundBuffer* buffer = channel->outbound_buffer();
        if (buffer == nullptr || buffer->total_pending_write_bytes() == 0) {
            continue;
        }
        const auto& left = !buffer->is_empty()                     ? words::left_flushed
                           : buffer->unflushed_entry() != nullptr  ? words::left_unflushed
                           : simulation_.loop().queued_tasks() > 0 ? words::left_queued
                                                                   : words::left_nowhere;
        referee_.find(FindingKind::count_not_zero, left.fact(buffer->total_pending_write_bytes()));
    }
}

Outcome play(const Program& program, const Release& release, trace::Recorder& recorder,
             Referee& referee) {
    World world(release, recorder, referee);
    program(world);
    if (!referee.scheduler().is_over()) {
        throw std::logic_error("the program never called run() on its world");
    }
    return referee.take_outcome();
}

}  // namespace highwater::sim
