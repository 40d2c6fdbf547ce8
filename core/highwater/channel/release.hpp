// The forks in a write's journey: wherever the code asks `release()`, Netty has changed over time.

#pragma once

#include <array>
#include <string_view>

#include "highwater/buffer/message.hpp"
#include "highwater/pool/recycler.hpp"

namespace highwater {

/// Each way in which the port follows one Netty release and not another. The values written here
/// are 4.1.48's, and each release below lists how it differs. A channel follows 4.2.7 unless told
/// otherwise. docs/fidelity.md lists where one behaviour serves for all.
struct Release {
    std::string_view name;

    // Counting
    ByteCount entry_overhead = 96;       ///< Added to the estimate of each buffer entry.
    ByteCount task_overhead = 32;        ///< Added to the estimate of each queued WriteTask.
    ByteCount unknown_message_size = 8;  ///< The estimate of a message that is not bytes.
    bool marks_are_inclusive = false;    ///< Reaching a mark is enough: >= and <=, not > and <.
    bool has_distance_queries = true;    ///< The channel has bytesBeforeUnwritable and its twin.
    ByteCount distance_bias = 0;         ///< What those two add: 1 counts the byte that crosses.

    // Crossing threads
    RecyclerPolicy recycler = RecyclerPolicy::classic;
    bool refunds_rejected_task = true;
    bool task_repeats_dispatch =
        false;  ///< A WriteTask checks its promise and seeks its target anew.
    bool bypasses_removed_handlers = true;

    // Writing
    bool has_gather_limit = true;  ///< If not, it runs the older loop of write_loop_4_0.cpp.
    bool has_flush_consolidation = true;
    bool chunked_handler_queues_all = true;  ///< Even a plain message that nothing is ahead of.

    // Failing and closing
    bool releases_before_failing = false;  ///< For a write that never reached the buffer.
    bool reports_void_failures = true;     ///< For a write with a void promise that did.
    bool shutdown_detaches_buffer = true;  ///< If not, a write error fails only flushed entries.
    bool unregisters_in_own_task = false;  ///< Rather than in the task that fires inactive.

    // Handlers that hold writes back
    ByteCount pending_write_overhead = 64;  ///< Added to each estimate in a PendingWriteQueue.
    bool shapes_file_regions = false;       ///< Traffic shaping counts their bytes.

    // Reading
    bool closes_if_read_lacks_memory = false;  ///< If not, it tries again at each select.
};

inline constexpr Release netty_4_0_29{
    .name = "4.0.29",
    .entry_overhead = 0,
    .task_overhead = 0,
    .unknown_message_size = 0,
    .marks_are_inclusive = true,
    .has_distance_queries = false,
    .recycler = RecyclerPolicy::unfiltered,
    .refunds_rejected_task = false,
    .bypasses_removed_handlers = false,
    .has_gather_limit = false,
    .has_flush_consolidation = false,
    .reports_void_failures = false,
    .shutdown_detaches_buffer = false,
    .unregisters_in_own_task = true,
    .pending_write_overhead = 0,
};

inline constexpr Release netty_4_1_48{.name = "4.1.48"};

inline constexpr Release netty_4_1_118{
    .name = "4.1.118",
    .distance_bias = 1,
    .recycler = RecyclerPolicy::modern,
    .chunked_handler_queues_all = false,
    .releases_before_failing = true,
    .shapes_file_regions = true,
    .closes_if_read_lacks_memory = true,
};

inline constexpr Release netty_4_2_7{
    .name = "4.2.7",
    .distance_bias = 1,
    .recycler = RecyclerPolicy::modern,
    .task_repeats_dispatch = true,
    .chunked_handler_queues_all = false,
    .releases_before_failing = true,
    .shapes_file_regions = true,
    .closes_if_read_lacks_memory = true,
};

/// A release that is added goes last, so that each keeps its index.
inline constexpr std::array all_releases{&netty_4_0_29, &netty_4_1_48, &netty_4_2_7,
                                         &netty_4_1_118};

/// Null if there is none of that name.
[[nodiscard]] constexpr const Release* find_release(std::string_view name) {
    for (const Release* release : all_releases) {
        if (release->name == name) {
            return release;
        }
    }
    return nullptr;
}

}  // namespace highwater
