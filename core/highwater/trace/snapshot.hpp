#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "highwater/trace/chunked_deque.hpp"
#include "highwater/trace/fields.hpp"

// The state of a run between two events: plain data, folded from the events alone.
namespace highwater::trace {

struct EntryState {
    Id id = 0;
    Id message = 0;
    Id next = 0;
    MessageForm form{};
    bool cancelled = false;
    std::int64_t total = 0;     ///< The message's bytes.
    std::int64_t charge = 0;    ///< What the entry should add to `pending`.
    std::int64_t counted = 0;   ///< What it has really added, and not yet given back.
    std::int64_t accepted = 0;  ///< Bytes that the socket took.
    std::int64_t progress = 0;  ///< Bytes that the entry knows of; it learns after the call.

    bool operator==(const EntryState&) const = default;
};

struct HandlerState {
    Id id = 0;
    NameId name = 0;
    NameId executor = 0;

    bool operator==(const HandlerState&) const = default;
};

/// A run of one message's bytes in the kernel's send buffer.
struct Segment {
    Id message = 0;
    std::int64_t bytes = 0;

    bool operator==(const Segment&) const = default;
};

struct SocketState {
    std::int64_t capacity = 0;
    std::int64_t held = 0;
    std::int64_t sent = 0;
    std::deque<Segment> segments;  ///< What it holds, oldest first.
    std::optional<SystemCall> last_call;
    std::int64_t spin_count = 0;
    std::int64_t spins_used = 0;    ///< Calls that took bytes, in the latest write loop.
    std::int64_t gather_limit = 0;  ///< Zero in a release that has none.
    bool op_write = false;
    bool reset = false;
    bool output_shut_down = false;
    bool closed = false;

    bool operator==(const SocketState&) const = default;
};

/// Internal: how far the search for the entries that a system call took bytes from has come.
struct SendingPlace {
    Id entry = 0;                 ///< The flushed entries before it have no bytes left.
    std::int64_t spare_hops = 0;  ///< Each new entry earns some, so all searches are linear.

    bool operator==(const SendingPlace&) const = default;
};

struct ChannelState {
    NameId loop = 0;
    std::int64_t entry_overhead = 0;
    std::int64_t task_overhead = 0;
    std::vector<HandlerState> handlers;  ///< From head to tail.

    ChunkedDeque<EntryState> entries;  ///< All that are not recycled, linked or not, by rising id.
    Id flushed_entry = 0;
    Id unflushed_entry = 0;
    Id tail_entry = 0;
    std::int64_t flushed_count = 0;

    std::int64_t pending = 0;
    std::int64_t pending_in_tasks = 0;  ///< The rest of `pending` is the entries' `counted`.
    std::int64_t low_mark = 0;
    std::int64_t high_mark = 0;
    std::uint32_t unwritable_bits = 0;
    bool detached = false;

    SocketState socket;
    SendingPlace sending;

    [[nodiscard]] bool writable() const { return !detached && unwritable_bits == 0; }

    /// Null for "none", and for an entry that was recycled: a pointer to that one dangles.
    [[nodiscard]] const EntryState* find_entry(Id id) const;
    /// The same, as a place in `entries`.
    [[nodiscard]] std::optional<std::size_t> index_of(Id id) const;

    bool operator==(const ChannelState&) const = default;
};

struct TaskState {
    Id id = 0;
    NameId label = 0;
    Id channel = 0;
    Id message = 0;
    std::int64_t charge = 0;  ///< This and `flush` are a WriteTask's.
    bool flush = false;
    bool lazy = false;
    std::size_t arrival = 0;  ///< Internal: it rises along a queue.

    bool operator==(const TaskState&) const = default;
};

struct ExecutorState {
    ChunkedDeque<TaskState> queue;
    std::optional<TaskState> running;
    bool asleep = false;
    /// Internal: the id and the arrival of each queued task, sorted.
    ChunkedDeque<std::pair<Id, std::size_t>> arrivals;

    bool operator==(const ExecutorState&) const = default;
};

/// One thread's pool of one type of object.
struct PoolState {
    NameId pool = 0;
    NameId owner = 0;
    std::int64_t free = 0;
    std::int64_t made = 0;
    std::int64_t reused = 0;
    std::int64_t dropped = 0;

    bool operator==(const PoolState&) const = default;
};

struct Snapshot {
    std::size_t events_applied = 0;
    Id step = 0;
    NameId step_text = 0;
    std::vector<NameId> threads;  ///< In order of appearance.
    std::map<NameId, ExecutorState> executors;
    std::map<Id, TaskState> unqueued_tasks;  ///< WriteTasks that are being filled in.
    std::vector<PoolState> pools;
    std::map<Id, ChannelState> channels;

    /// Folds in the next event. Any event is safe, however little sense it makes.
    void apply(const Event& event);

    bool operator==(const Snapshot&) const = default;
};

}  // namespace highwater::trace
