#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "highwater/channel/channel_options.hpp"
#include "highwater/trace/input_error.hpp"

// A parsed scenario. docs/scenarios.md describes the language.
namespace highwater::scenario {

enum class Payload : std::uint8_t { direct, heap, composite, file, object, bad_object };

struct Write {
    Payload payload = Payload::direct;
    std::vector<ByteCount> sizes;  ///< One, several for a composite, or none for a bad object.
    bool flush = false;
    bool void_promise = false;
};

struct Cancel {
    std::int64_t message = 0;
};

struct UserBit {
    int index = 0;
    bool set = false;
};

/// The actions that need no arguments.
enum class Call : std::uint8_t { flush, close, shutdown_output, ask, task, select, run };

struct Action {
    std::variant<Call, Write, Cancel, UserBit, WaterMarks> what;
    std::int64_t times = 1;
};

struct ThreadActs {
    std::string thread;
    Action action;
};

/// What an `on` line waits for: a message's listener, or else a writability event.
struct Trigger {
    std::int64_t done_message = 0;
    bool writable = false;

    auto operator<=>(const Trigger&) const = default;
};

struct Reaction {
    Trigger trigger;
    Action action;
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
    enum class Kind : bool { encoder, consolidate };
    Kind kind = Kind::encoder;
    int threshold = 0;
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

    /// Internal: it is there if `release` only stands in for the version that the file names.
    std::optional<LineNote> release_note{};
};

}  // namespace highwater::scenario
