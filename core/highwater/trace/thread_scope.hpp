#pragma once

#include <array>
#include <cstdint>
#include <source_location>
#include <string_view>
#include <vector>

#include "highwater/trace/switch_point.hpp"

namespace highwater::trace {

class Recorder;

/// While it lives, the trace points of this thread report to a recorder (or, given none, to
/// nobody). It keeps the thread's call stack. Scopes nest.
class ThreadScope {
public:
    ThreadScope(Recorder* recorder, std::string_view thread_name);
    ~ThreadScope();
    ThreadScope(const ThreadScope&) = delete;
    ThreadScope& operator=(const ThreadScope&) = delete;

    // The rest serves the trace points of emit.hpp.

    struct Call {
        std::uint32_t frame = 0;
        Id channel = 0;
        Id message = 0;
        Id entry = 0;
    };

    void record(EventKind kind, Id subject, const std::array<Value, 3>& values,
                std::source_location where);
    void push(const char* function, About about);
    void pop() { calls_.pop_back(); }
    [[nodiscard]] Call& innermost() { return calls_.back(); }
    [[nodiscard]] Recorder& recorder() const { return *recorder_; }

    SwitchHook* hook = nullptr;

private:
    Recorder* recorder_;
    ThreadScope* outer_;
    NameId thread_ = 0;
    std::vector<Call> calls_;
};

}  // namespace highwater::trace
