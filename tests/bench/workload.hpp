#pragma once

#include <cstddef>
#include <cstdint>

namespace highwater::bench {

/// One run: connect to the sink, write all the messages, and close.
struct Workload {
    std::uint16_t port = 0;
    std::int64_t messages = 0;
    std::size_t size = 0;
    std::int64_t flush_every = 0;
    bool cross_thread = false;
};

struct Counts {
    /// By the writing thread, in the second half of the run.
    std::int64_t allocations = 0;
    std::size_t events = 0;
};

/// How often this thread has called operator new.
[[nodiscard]] std::int64_t allocations_so_far();

Counts run_port(const Workload& workload);
Counts run_port_recorded(const Workload& workload);
void run_asio(const Workload& workload);
void run_writev(const Workload& workload);

/// Prints its port, and then for each connection the bytes that came and the nanoseconds they took.
[[noreturn]] void run_sink();

}  // namespace highwater::bench
