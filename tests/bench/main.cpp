// `highwater_bench sink`, or else a writer that does one run for each line of its input. The
// script `bench` beside this file drives both.

#include <cstdlib>
#include <iostream>
#include <new>
#include <string>

#include "workload.hpp"

namespace {
thread_local std::int64_t allocations = 0;
}  // namespace

[[gnu::noinline]] void* operator new(std::size_t size) {
    ++allocations;
    void* memory = std::malloc(size);
    return memory != nullptr ? memory : throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}

std::int64_t highwater::bench::allocations_so_far() { return allocations; }

int main(int argc, char** argv) {
    using namespace highwater::bench;
    if (argc > 1 && std::string(argv[1]) == "sink") {
        run_sink();
    }
    std::string writer;
    for (Workload work; std::cin >> writer >> work.port >> work.messages >> work.size >>
                        work.flush_every >> work.cross_thread;) {
        Counts counts;
        if (writer == "asio") {
            run_asio(work);
        } else if (writer == "writev") {
            run_writev(work);
        } else {
            counts = writer == "recorded" ? run_port_recorded(work) : run_port(work);
        }
        std::cout << counts.allocations << ' ' << counts.events << std::endl;
    }
}
