#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "highwater/trace/aspects.hpp"
#include "highwater/trace/chunked_deque.hpp"
#include "highwater/trace/fields.hpp"

// The state of a run between two events: plain data, folded from the events alone.
namespace highwater::trace {

/// For a number that the trace does not give.
inline constexpr std::int64_t not_known = -1;

/// Internal: some messages, and what they really weigh.
struct Load {
    std::int64_t messages = 0;
    std::int64_t bytes = 0;      ///< Of those whose weight is known.
    std::int64_t unweighed = 0;  ///< How many others there are.

    /// `bytes` may be `not_known`. A negative number of messages takes a load away again.
    [[nodiscard]] static Load of(std::int64_t messages, std::int64_t bytes);
    Load& operator+=(const Load& other);

    bool operator==(const Load&) const = default;
};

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

    [[nodiscard]] std::int64_t unsent() const { return total > accepted ? total - accepted : 0; }

    bool operator==(const EntryState&) const = default;
};

struct HandlerState {
    Id id = 0;
    NameId name = 0;
    NameId executor = 0;
    // The rest is internal.
    std::optional<Load> holds{};  ///< Nothing, for one that has never said.
    std::int64_t counted = 0;     ///< Its share of `pending`.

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
    // Internal: the peer's receive buffer.
    std::int64_t peer_holds = not_known;
    std::int64_t peer_capacity = not_known;

    bool operator==(const SocketState&) const = default;
};

/// Internal: the read side.
struct InputState {
    bool auto_read = true;
    std::int64_t capacity = not_known;  ///< Of the receive buffer.
    std::int64_t held = 0;              ///< This and `waiting` may be `not_known`.
    std::int64_t waiting = 0;           ///< What the peer has found no room for.
    std::int64_t received = 0;

    bool operator==(const InputState&) const = default;
};

/// Internal: a write that has gone into a handler, and has not been heard of since.
struct WriteInHand {
    Id handler = 0;
    Id message = 0;

    bool operator==(const WriteInHand&) const = default;
};

/// Internal: how far the search for the entries that a system call took bytes from has come.
struct SendingPlace {
    Id entry = 0;                 ///< The flushed entries before it have no bytes left.
    std::int64_t spare_hops = 0;  ///< Each new entry earns some, so all searches are linear.

    bool operator==(const SendingPlace&) const = default;
};

/// Internal: which channel it is. No gap puts this in doubt.
struct Identity {
    NameId name = 0;
    NameId local = 0;
    NameId remote = 0;
    Id listener = 0;  ///< The channel that accepted it.
    bool listens = false;

    bool operator==(const Identity&) const = default;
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

    // These are internal. whereabouts.hpp sums them up.
    Aspects known = Aspects::all();  ///< The fields of any other aspect mean nothing.
    InputState input{};
    Id fed_by = 0;                   ///< The channel whose reads are written to this one.
    std::int64_t unsent = 0;         ///< What the socket has yet to take of all the entries.
    std::array<Load, 4> unlisted{};  ///< By Place: what a checkpoint gave only the sum of.
    std::int64_t unlisted_flushed_charge = 0;  ///< With the next, their share of `pending`.
    std::int64_t unlisted_unflushed_charge = 0;
    WriteInHand in_hand{};
    std::map<Id, Id> kept_writes{};  ///< By message: the handler that has it, and has not said so.
    bool has_secret_holder = false;  ///< There is such a write.
    /// By handler: what one that has left the pipeline still has in `pending`.
    std::map<Id, std::int64_t> charges_left{};
    Identity identity{};
    std::size_t gaps_seen = 0;  ///< If the snapshot has had more, all this is out of date.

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
    /// Internal: what a WriteTask's message really weighs, which may be `not_known`.
    std::optional<std::int64_t> weight{};

    bool operator==(const TaskState&) const = default;
};

struct ExecutorState {
    ChunkedDeque<TaskState> queue;
    std::optional<TaskState> running;
    bool asleep = false;
    /// Internal: the id and the arrival of each queued task, sorted.
    ChunkedDeque<std::pair<Id, std::size_t>> arrivals;
    /// Internal: the queued tasks that are not in `queue`; it may be `not_known`.
    std::int64_t unlisted = 0;
    /// Internal: when each timer is due, in nanoseconds.
    std::map<Id, std::int64_t> timers{};

    bool operator==(const ExecutorState&) const = default;
};

/// Internal: what keeps a thread from running.
struct ThreadState {
    Id wanted_lock = 0;
    std::optional<WaitCause> wait;
    bool is_timed = false;
    bool is_signalled = false;
    bool has_ended = false;
    Id reading = 0;  ///< The channel whose input it is handling.

    bool operator==(const ThreadState&) const = default;
};

/// Internal: the verdicts of one of a pool's ratio filters.
struct FilterState {
    std::int64_t judged = 0;
    std::int64_t kept = 0;
    std::uint64_t latest = 0;  ///< A bit for each, set if it was kept. The newest is the lowest.

    bool operator==(const FilterState&) const = default;
};

/// One thread's pool of one type of object.
struct PoolState {
    NameId pool = 0;
    NameId owner = 0;
    std::int64_t free = 0;
    std::int64_t made = 0;
    std::int64_t reused = 0;
    std::int64_t dropped = 0;
    // The rest is internal. A store that the pool lacks, or that was not recorded, has no size.
    std::optional<std::int64_t> stack{};
    std::optional<std::int64_t> batch{};
    std::optional<std::int64_t> queue{};
    FilterState filter{};
    FilterState queue_filter{};

    [[nodiscard]] std::int64_t& count_of(Tally tally);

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
    std::map<Id, ChannelState> channels;  ///< An event changes none but the one that it names.

    // These are internal.
    Aspects recorded = Aspects::all();  ///< As in the trace's header.
    std::int64_t time_ns = 0;
    std::size_t gaps = 0;          ///< A whole checkpoint counts as one.
    bool lacks_events = false;     ///< The trace began in mid-run, or has had a gap.
    bool lacks_executors = false;  ///< One that is not in `executors` may have tasks.
    bool in_checkpoint = false;
    std::size_t channels_found = 0;         ///< By the latest checkpoint.
    std::int64_t memory_limit = not_known;  ///< Of direct memory.
    std::map<Id, Load> loads_in_tasks{};    ///< By channel, for those that have any.
    std::map<NameId, ThreadState> thread_states{};
    std::map<Id, NameId> lock_holders{};
    std::vector<NameId> sorted_threads{};
    std::map<std::pair<NameId, NameId>, std::size_t> pool_places{};  ///< By pool and owner.

    // Internal: these three are safe for any id. What the trace does not tell, they say is unknown.
    [[nodiscard]] const ChannelState& channel(Id id) const;
    [[nodiscard]] const ExecutorState& executor(NameId name) const;
    [[nodiscard]] const ThreadState& thread(NameId name) const;
    /// Internal: who holds the lock that the thread wants; zero if nobody does.
    [[nodiscard]] NameId blocker_of(NameId name) const;

    /// Folds in the next event. Any event is safe, however little sense it makes.
    void apply(const Event& event);

    bool operator==(const Snapshot&) const = default;
};

}  // namespace highwater::trace
