#pragma once

#include <span>
#include <string_view>

#include "highwater/sim/world.hpp"

// Internal: the programs of `highwater explore`. Each mistake comes with its repaired twin.
namespace highwater::races {

struct Race {
    std::string_view name;
    std::string_view summary;
    void (*program)(sim::World& world);
};

[[nodiscard]] std::span<const Race> all();
/// Null if there is none of that name.
[[nodiscard]] const Race* find(std::string_view name);
/// Throws std::runtime_error if there is none.
[[nodiscard]] const Race& named(std::string_view name);

// waiting_worker.cpp
void lost_wakeup(sim::World& world);
void lost_wakeup_fixed(sim::World& world);
void lost_wakeup_big_marks(sim::World& world);
void lost_wakeup_big_marks_fixed(sim::World& world);
void wait_without_flush(sim::World& world);
void wait_without_flush_fixed(sim::World& world);
void close_never_signals(sim::World& world);
void close_never_signals_fixed(sim::World& world);

// overtaking_write.cpp
void overtaking_write(sim::World& world);
void overtaking_write_fixed(sim::World& world);

// blocking_the_loop.cpp
void blocking_the_loop(sim::World& world);
void blocking_the_loop_fixed(sim::World& world);

// stuck_unwritable.cpp
void stuck_unwritable(sim::World& world);
void stuck_unwritable_fixed(sim::World& world);

}  // namespace highwater::races
