#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <unordered_map>

#include "visualizer/diagnosis/scene.hpp"

namespace highwater::diagnosis {

/// A thread found a channel unwritable, and then waited for a signal that did not come.
struct Vigil {
    trace::NameId thread = 0;
    trace::Id channel = 0;
    std::size_t checked = 0;
    std::size_t signalled = 0;  ///< Between the other two; zero if there was no such signal.
    std::size_t began = 0;
    bool timed_out = false;  ///< If not, it lasts.
};

/// What each thread has done lately, as far as any rule cares.
class ThreadSummaries {
public:
    /// Gives a vigil that the event ends by its timeout.
    std::optional<Vigil> note(const Scene& scene);

    /// See WriteOrder::Write.
    [[nodiscard]] bool has_head_start(const Scene& scene);
    /// Rises with each round of reads.
    [[nodiscard]] std::size_t read_round(trace::NameId thread) {
        return threads_[thread].read_round;
    }
    [[nodiscard]] std::optional<Vigil> vigil_of(trace::NameId thread) const;

private:
    struct Thread {
        std::size_t read_round = 0;
        bool has_locked_in_task = false;
        std::optional<Vigil> vigil;
    };

    std::unordered_map<trace::NameId, Thread> threads_;
    std::unordered_map<trace::Id, std::size_t> last_signals_;  // By condition.
};

}  // namespace highwater::diagnosis
