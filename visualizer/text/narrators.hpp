#pragma once

#include <string>

#include "highwater/trace/snapshot.hpp"
#include "visualizer/text/names.hpp"

// The sentences for all that goes on around a write. narration.cpp has those of the write itself.
namespace highwater::text {

/// What any narrator knows.
class Witness {
public:
    Witness(const trace::Event& event, const trace::Snapshot& after, const Names& names)
        : event_(event), after_(after), names_(names) {}

protected:
    using enum trace::EventKind;
    template <trace::EventKind Kind>
    using Fields = trace::Fields<Kind>;

    [[nodiscard]] std::string thread() const;
    [[nodiscard]] std::string channel() const { return names_.channel(event_.channel); }

    const trace::Event& event_;
    const trace::Snapshot& after_;
    const Names& names_;
};

/// Locks, waits, signals and timers.
struct ThreadNarrator : Witness {
    std::string operator()(Fields<lock_wanted> wanted) const;
    std::string operator()(Fields<lock_taken> taken) const;
    std::string operator()(Fields<lock_released> released) const;
    std::string operator()(Fields<wait_began> wait) const;
    std::string operator()(Fields<wait_ended> ended) const;
    std::string operator()(Fields<signal_sent> signal) const;
    std::string operator()(Fields<writability_checked> check) const;
    std::string operator()(Fields<thread_acted> act) const;
    std::string operator()(Fields<value_noted> note) const;
    std::string operator()(Fields<thread_ended> ended) const;
    std::string operator()(Fields<failure_noticed> noticed) const;
    std::string operator()(Fields<time_passed> passed) const;
    std::string operator()(Fields<timer_set> timer) const;
    std::string operator()(Fields<timer_fired> timer) const;
    std::string operator()(Fields<timer_cancelled> timer) const;
};

/// What messages weigh, and what handlers and pools hold.
struct MemoryNarrator : Witness {
    std::string operator()(Fields<memory_limit_set> limit) const;
    std::string operator()(Fields<allocation_refused> refused) const;
    std::string operator()(Fields<message_weighed> weighed) const;
    std::string operator()(Fields<handler_holds> holds) const;
    std::string operator()(Fields<pool_stack_set> set) const;
    std::string operator()(Fields<pool_batch_set> set) const;
    std::string operator()(Fields<pool_queue_set> set) const;
    std::string operator()(Fields<pool_filtered> verdict) const;
    std::string operator()(Fields<pool_queue_filtered> verdict) const;
};

/// The peer, and what it sends.
struct InputNarrator : Witness {
    std::string operator()(Fields<channel_named> named) const;
    std::string operator()(Fields<channel_listens> listens) const;
    std::string operator()(Fields<channel_accepted> accepted) const;
    std::string operator()(Fields<peer_holds> peer) const;
    std::string operator()(Fields<receive_buffer_set> set) const;
    std::string operator()(Fields<peer_sent> sent) const;
    std::string operator()(Fields<socket_received> read) const;
    std::string operator()(Fields<auto_read_set> set) const;
};

/// Checkpoints and gaps.
struct CheckpointNarrator : Witness {
    std::string operator()(Fields<checkpoint_began> began) const;
    std::string operator()(Fields<checkpoint_ended> ended) const;
    std::string operator()(Fields<channel_found> found) const;
    std::string operator()(Fields<bytes_found> found) const;
    std::string operator()(Fields<loop_found> found) const;
    std::string operator()(Fields<charge_found> found) const;
    std::string operator()(Fields<holding_found> found) const;
    std::string operator()(Fields<output_found> found) const;
    std::string operator()(Fields<input_found> found) const;
    std::string operator()(Fields<feeder_found> found) const;
    std::string operator()(Fields<thread_found> found) const;
    std::string operator()(Fields<pool_found> found) const;
    std::string operator()(Fields<gap> lost) const;
};

/// What a look at a real service adds.
struct SampleNarrator : Witness {
    std::string operator()(Fields<recorder_noted> noted) const;
    std::string operator()(Fields<writer_found> found) const;
    std::string operator()(Fields<backlog_found> found) const;
    std::string operator()(Fields<files_found> found) const;
    std::string operator()(Fields<flushes_found> found) const;
    std::string operator()(Fields<replies_found> found) const;
    std::string operator()(Fields<turns_found> found) const;
};

}  // namespace highwater::text
