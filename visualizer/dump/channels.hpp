#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "visualizer/dump/heap.hpp"
#include "visualizer/dump/scales.hpp"

// Where a channel keeps what, in each release and transport.
namespace highwater::dump {

/// The id of the channel that a part of one belongs to, or zero.
[[nodiscard]] ObjectId owner_of(const Object& part);

/// From head to tail.
[[nodiscard]] std::vector<Object> contexts_of(const Object& channel);

/// Its class's ancestor AbstractChannel, which tells which copy of Netty it is of.
[[nodiscard]] const Class* netty_of(const Object& channel);
/// "io.netty."
[[nodiscard]] std::string_view package_of(const Class& netty);

struct Settings {
    std::string local;
    std::string remote;
    bool listens = false;
    std::optional<std::int64_t> low_mark;
    std::optional<std::int64_t> high_mark;
    std::optional<bool> auto_read;
    std::optional<bool> op_write;
};

[[nodiscard]] Settings settings_of(const Object& channel);

struct Entries {
    Charged flushed;
    Charged unflushed;
    Charged files;  ///< Among those.
    bool is_sound = true;
};

[[nodiscard]] Entries entries_of(const Object& outbound_buffer);

}  // namespace highwater::dump
