#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "highwater/sim/schedule.hpp"
#include "highwater/text/fact.hpp"

// What became of a program under one schedule.
namespace highwater::sim {

enum class FindingKind : std::uint8_t {
    deadlock,
    lost_wakeup,    ///< A deadlock whose signal came after the waiter's last look, and before its
                    ///< wait.
    needs_timeout,  ///< Nothing but the clock can end a wait or a sleep.
    never_ends,     ///< Still running after max_turns, as a thread does that spins.
    broken_order,
    count_not_zero,  ///< All is quiet, yet an attached buffer has bytes pending.
    failed_check,
};

[[nodiscard]] std::string_view name_of(FindingKind kind);

struct Finding {
    FindingKind kind{};
    std::string summary;  ///< `fact`, in English.
    text::Fact fact{};    ///< Internal.
};

/// Where a thread stands between two turns.
struct Lane {
    enum class Status : std::uint8_t { ready, blocked, finished };

    std::string thread;
    Status status = Status::finished;
    bool is_idle = false;     ///< If it is blocked, it is only waiting for work.
    std::string action;       ///< What it does next, as in "takes the lock".
    std::string why_blocked;  ///< As in "waits for the lock, which loop holds".
    std::string file;
    std::uint32_t line = 0;

    /// "next: takes the lock", "is asleep" or "has finished".
    [[nodiscard]] std::string status_text() const;
};

struct Turn {
    Choice choice;
    ThreadIndex thread = 0;
    // The rest is filled in only for a run that is traced.
    std::string outcome;  ///< As in "finds the channel unwritable"; mostly empty.
    Lane left_behind;     ///< The thread that had the turn before.
};

struct Outcome {
    std::vector<Turn> turns;
    std::vector<Lane> lanes;  ///< At the end, by thread.
    bool has_ended = false;   ///< False if it was stopped while it could have gone on.
    std::optional<Finding> finding;

    [[nodiscard]] int preemptions() const;
    [[nodiscard]] Schedule schedule() const;
};

}  // namespace highwater::sim
