#include "highwater/scenario/service.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <span>

#include "highwater/channel/write_task.hpp"
#include "highwater/scenario/state_line.hpp"
#include "highwater/text/scenario_words.hpp"

namespace highwater::scenario {
namespace {

using trace::EventKind;

constexpr std::string_view loop_thread = sim::Simulation::loop_thread;
/// Fixed, since each release of Netty adapts it in its own way.
constexpr std::int32_t read_buffer_size = 2048;

std::string taken_text(ByteCount taken) { return taken < 0 ? "error" : std::to_string(taken); }

}  // namespace

Service::Service(const Scenario& scenario, trace::Recorder* recorder, Budget& budget,
                 const Reporter& report, const Observer::React& react)
    : budget_(budget), report_(report), simulation_(*scenario.release, recorder) {
    add_executors(scenario);
    while (channel_count() < scenario.channels) {
        connect(scenario, react);
    }
    if (scenario.listener_marks) {
        add_listener(*scenario.listener_marks);
    }
    run_those_awake();  // Handlers on executors are added by tasks.
    if (scenario.memory_limit) {
        limit_memory(*scenario.memory_limit);
    }
    if (scenario.max_tasks) {
        simulation_.loop().set_queue_bound(static_cast<std::size_t>(*scenario.max_tasks));
    }
    watch_loop(scenario.show_pool);
}

void Service::add_executors(const Scenario& scenario) {
    executors_.push_back(&simulation_.loop());
    for (const HandlerSpec& handler : scenario.handlers) {
        if (!handler.executor.empty() && !groups_.contains(handler.executor)) {
            executors_.push_back(&simulation_.add_executor(handler.executor));
            groups_.try_emplace(handler.executor, std::vector<EventExecutor*>{executors_.back()});
        }
    }
}

void Service::connect(const Scenario& scenario, const Observer::React& react) {
    const int number = channel_count() + 1;
    const auto observer = std::make_shared<Observer>(number, report_, react);
    std::vector<std::shared_ptr<QueueingHandler>> queues;
    const auto add_handlers = [&](const Channel& opened) {
        std::map<HandlerSpec::Kind, int> counts;
        for (const HandlerSpec& spec : scenario.handlers) {
            const int count = ++counts[spec.kind];
            const std::string name = fmt::format("{}{}", handler_name(spec.kind),
                                                 count > 1 ? std::to_string(count) : "");
            EventExecutorGroup* group =
                spec.executor.empty() ? nullptr : &groups_.at(spec.executor);
            if (const auto queue = add_handler(opened.pipeline(), spec, name, group)) {
                queues.insert(queues.begin(), queue);  // In the order that a write meets them.
            }
        }
        opened.pipeline().add_last("observer", observer);
    };
    const bool has_company = scenario.channels > 1 || scenario.listener_marks;
    const sim::Connection made = simulation_.connect({
        .socket = {.send_buffer_size = scenario.send_buffer_size, .keep_bytes = false},
        .channel = {.water_marks = scenario.water_marks,
                    .write_spin_count = scenario.write_spin_count,
                    .auto_close = scenario.auto_close,
                    .max_bytes_per_read = read_buffer_size,
                    .name = has_company ? fmt::format("c{}", number) : "",
                    .min_bytes_per_read = read_buffer_size},
        .init = add_handlers,
        .is_accepted = true,
    });
    members_.push_back({made, observer, std::move(queues)});
    watch_socket(number);
}

// It comes last, so that the trace numbers the others as the scenario does.
void Service::add_listener(WaterMarks marks) {
    std::vector<const Channel*> children;
    children.reserve(members_.size());
    for (const Member& child : members_) {
        children.push_back(&child.connection.channel);
    }
    simulation_.add_listener(marks, children);
}

void Service::watch_loop(bool show_pool) {
    simulation_.loop().on_wakeup = [this] { report_("wakeup"); };
    if (!show_pool) {
        return;
    }
    for (sim::SteppedLoop* executor : executors_) {
        executor->on_queued = [this](const Task& task) {
            if (const auto* write = dynamic_cast<const WriteTask*>(&task)) {
                report_(write->was_used_before() ? "task reused" : "task new");
            }
        };
    }
}

void Service::watch_socket(int number) {
    sim::ScriptedSocket& socket = connection(number).socket;
    socket.on_call = [this, number, &socket](const sim::SocketCall& call) {
        report_(number,
                fmt::format("{} bytes={} -> {}",
                            call.is_file ? "sendfile" : fmt::format("send buffers={}", call.slices),
                            call.offered, taken_text(call.taken)));
        budget_.count_system_call(channel(number), call);
        if (budget_.is_spent()) {
            // The port would take an exception for an I/O error. A full socket ends its loop.
            socket.set_limit_per_call(0);
        }
    };
    socket.on_read = [this, number](ByteCount taken) {
        report_(number, "recv -> " + taken_text(taken));
        budget_.count_read();
    };
}

std::vector<int> Service::channels_named(int named, int usual) const {
    if (named != every_channel) {
        return {named == usual_channel ? usual : named};
    }
    std::vector<int> numbers(members_.size());
    std::iota(numbers.begin(), numbers.end(), 1);
    return numbers;
}

void Service::select() {
    budget_.count_select(channel_count());
    simulation_.select();
}

void Service::run(const std::string& thread) {
    const sim::SteppedLoop& executor =
        **std::ranges::find(executors_, thread, &sim::SteppedLoop::name);
    simulation_.on(thread, [&] {
        if (thread == loop_thread) {
            select();
        }
        while (executor.queued_tasks() > 0 && !budget_.is_spent()) {
            simulation_.run_task(thread);
        }
    });
}

void Service::run_those_awake() {
    const auto has_work = [](const sim::SteppedLoop* executor) {
        return !executor->is_asleep() && executor->queued_tasks() > 0;
    };
    for (auto next = std::ranges::find_if(executors_, has_work);
         next != executors_.end() && !budget_.is_spent();
         next = std::ranges::find_if(executors_, has_work)) {
        run((*next)->name());
    }
}

std::optional<Nanoseconds> Service::next_deadline() const {
    std::optional<Nanoseconds> first;
    for (const sim::SteppedLoop* executor : executors_) {
        if (const auto deadline = executor->next_deadline()) {
            first = std::min(*deadline, first.value_or(*deadline));
        }
    }
    return first;
}

std::int64_t Service::queued_tasks() const {
    std::size_t tasks = 0;
    for (const sim::SteppedLoop* executor : executors_) {
        tasks += executor->queued_tasks();
    }
    return static_cast<std::int64_t>(tasks);
}

// A reaction may block, and so take the clock past the end.
void Service::wait(Nanoseconds duration) {
    const Nanoseconds start = simulation_.now();
    for (auto deadline = next_deadline();
         deadline && *deadline - start <= duration && !budget_.is_spent();
         deadline = next_deadline()) {
        const std::int64_t before = queued_tasks();
        simulation_.wait(*deadline - simulation_.now());
        budget_.count({.actions = queued_tasks() - before});
        report_(fmt::format("timer at={}", simulation_.now() / std::chrono::milliseconds(1)));
        run_those_awake();
    }
    if (const Nanoseconds rest = duration - (simulation_.now() - start);
        rest > Nanoseconds::zero()) {
        simulation_.wait(rest);
    }
}

void Service::peer_send(int number, ByteCount bytes) const {
    member(number).observer->expect_message(bytes);
    sim::Simulation::peer_write(connection(number),
                                std::string(static_cast<std::size_t>(bytes), '.'));
}

void Service::drain(int number) const {
    for (const auto& queue : member(number).queues) {
        queue->drain(channel(number));
    }
}

void Service::limit_memory(ByteCount bytes) {
    memory_limit_ = bytes;
    simulation_.on(loop_thread, [bytes] { trace::emit(EventKind::memory_limit_set, 0, bytes); });
    simulation_.meter().admit_direct = [this](ByteCount wanted) {
        if (!has_room_for(wanted)) {
            budget_.count(
                {.actions = 20});  // Throwing is slow, and a read may be retried for ever.
            throw Error(ErrorKind::memory, words::memory_is_used_up);
        }
    };
}

ByteCount Service::memory_in_use() const {
    return writers_memory_ + simulation_.live().direct_bytes;
}

bool Service::has_room_for(ByteCount bytes) const {
    if (!memory_limit_ || memory_in_use() + bytes <= *memory_limit_) {
        return true;
    }
    report_(fmt::format("out-of-memory bytes={}", bytes));
    trace::emit(EventKind::allocation_refused, 0, bytes);
    return false;
}

bool Service::take_memory(ByteCount bytes, const Channel& destination) {
    const trace::Frame frame("allocate", destination.trace_about());
    const bool has_room = has_room_for(bytes);
    writers_memory_ += has_room ? bytes : 0;
    return has_room;
}

void Service::report_state() const {
    std::string shared;
    for (const sim::SteppedLoop* executor : std::span(executors_).subspan(1)) {
        shared += fmt::format(" {}={}", executor->name(), executor->queued_tasks());
    }
    shared += memory_limit_ ? fmt::format(" memory={}", memory_in_use()) : "";
    for (int number = 1; number <= channel_count(); ++number) {
        budget_.count_state_line(channel(number));
        report_(state_line(connection(number), *executors_.front(), report_.prefix(number)) +
                input_text(connection(number)) + shared);
    }
}

}  // namespace highwater::scenario
