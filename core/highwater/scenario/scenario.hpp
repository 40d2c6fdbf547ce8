#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "highwater/channel/channel_options.hpp"
#include "highwater/trace/input_error.hpp"

// A parsed scenario. docs/scenarios.md describes the language. Programs visit these variants and
// initialise these structs in order, so the first gain no types, and the second grow at their ends.
namespace highwater::scenario {

/// Internal: channels are numbered from 1. Where one may be named, these two may stand as well.
inline constexpr int usual_channel = 0;
inline constexpr int every_channel = -1;

enum class Payload : std::uint8_t {
    direct,
    heap,
    composite,
    file,
    object,
    bad_object,
    // The rest are internal.
    chunked,
    as_read,  ///< `it`, which has no size until it is played.
};

struct Write {
    Payload payload = Payload::direct;
    std::vector<ByteCount> sizes;  ///< One, several for a composite, or none for a bad object.
    bool flush = false;
    bool void_promise = false;

    // The rest is internal.
    bool is_unheard = false;
    ByteCount chunk_size = 0;
};

struct Cancel {
    std::int64_t message = 0;
};

struct UserBit {
    int index = 0;
    bool set = false;
};

/// The actions that need no arguments, or only Action::amount.
enum class Call : std::uint8_t {
    flush,
    close,
    shutdown_output,
    ask,
    task,
    select,
    run,
    // The rest are internal.
    check,
    auto_read_on,
    auto_read_off,
    drain,
    block,
    await,
    notify,
    send,  ///< The peer's one action.
};

/// Internal: `if writable` and its like.
struct Guard {
    bool wants_writable = true;
    bool ends_the_rounds = false;  ///< It is a `while`.
};

struct Action {
    std::variant<Call, Write, Cancel, UserBit, WaterMarks> what;
    std::int64_t times = 1;

    // The rest is internal.
    int channel = usual_channel;
    std::optional<Guard> guard{};
    std::int64_t amount = 0;  ///< The milliseconds of a block, or the bytes of a send.

    [[nodiscard]] bool is(Call call) const {
        const Call* own = std::get_if<Call>(&what);
        return own != nullptr && *own == call;
    }
};

struct ThreadActs {
    std::string thread;
    Action action;
};

/// What an `on` line waits for: a message's listener, or else an event.
struct Trigger {
    std::int64_t done_message = 0;
    bool writable = false;

    // The rest is internal.
    enum class Event : std::uint8_t { writability, read, read_complete, idle };
    Event event = Event::writability;

    auto operator<=>(const Trigger&) const = default;
};

struct Reaction {
    Trigger trigger;
    Action action;
    /// Internal: it is a `whenever`.
    bool is_standing = false;
};

struct PeerReads {
    ByteCount bytes = 0;
};

struct PeerResets {};

struct SocketLimit {
    ByteCount bytes = 0;
};

struct Wait {
    std::int64_t milliseconds = 0;
};

struct Step {
    std::size_t line = 0;
    std::string text;  ///< The line in its standard spelling.
    std::variant<ThreadActs, Reaction, PeerReads, PeerResets, SocketLimit, Wait> what;
    /// Internal: where in the text it starts, or the outermost `repeat` that it is in.
    std::size_t block_offset = 0;
    /// Internal: that of the trigger, the peer or the socket. An action has its own.
    int channel = usual_channel;

    /// What a thread or an `on` line does; null for the other steps.
    [[nodiscard]] const Action* action() const {
        if (const auto* acts = std::get_if<ThreadActs>(&what)) {
            return &acts->action;
        }
        const auto* reaction = std::get_if<Reaction>(&what);
        return reaction != nullptr ? &reaction->action : nullptr;
    }
};

struct HandlerSpec {
    enum class Kind : std::uint8_t {
        encoder,
        consolidate,
        // The rest are internal.
        chunked,
        write_timeout,
        idle,
        shape,
        queue,
        swallow_flush,
    };
    Kind kind = Kind::encoder;
    int threshold = 0;  ///< Or the milliseconds, or the bytes a second.
    /// Internal: empty for the loop.
    std::string executor{};
};

struct Scenario {
    std::string file_name;
    const Release* release = &netty_4_1_48;
    ByteCount send_buffer_size = 65'536;
    WaterMarks water_marks;
    int write_spin_count = 16;
    bool auto_close = true;
    bool show_pool = false;
    std::vector<HandlerSpec> handlers;

    std::vector<Step> steps;         ///< As written.
    std::vector<std::size_t> order;  ///< Indexes into `steps` as played, with repeats unrolled.

    // The rest is internal.

    /// It is there if `release` only stands in for the version that the file names.
    std::optional<LineNote> release_note{};
    int channels = 1;
    std::optional<WaterMarks> listener_marks{};
    std::optional<std::int64_t> max_tasks{};
    std::optional<ByteCount> memory_limit{};
};

}  // namespace highwater::scenario
