#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <set>
#include <string_view>

#include "highwater/text/sentence.hpp"

// The parts that a stage can be made of. A chapter names them, and layout/ draws them.
namespace highwater::text {

/// From the top of the stage to its bottom.
enum class Part : std::uint8_t {
    program,
    channels,
    lanes,
    threads,
    pipeline,
    buffer,
    list,
    socket,
    send_buffer,
    bytes,
    pool,
    wire,
    promises,
    gauge,
    source,  ///< The pane beside the stage.
};

using Parts = std::set<Part>;

struct PartName {
    Part part;
    std::string_view id;  ///< As a chapter spells it.
    Words title;
};

inline constexpr std::array<PartName, 15> part_names{{
    {Part::program, "program", "What the program notes"},
    {Part::channels, "channels", "Channels"},
    {Part::lanes, "lanes", "A lane for each thread"},
    {Part::threads, "threads", "Threads and the task queue"},
    {Part::pool, "pool", "The pool"},
    {Part::pipeline, "pipeline", "The pipeline"},
    {Part::bytes, "bytes", "Where the bytes are"},
    {Part::buffer, "buffer", "The outbound buffer"},
    {Part::list, "list", "The list and its pointers"},
    {Part::promises, "promises", "Promises"},
    {Part::socket, "socket", "The write loop and the socket"},
    {Part::send_buffer, "send-buffer", "The send buffer"},
    {Part::wire, "wire", "System calls, in order"},
    {Part::gauge, "gauge", "Pending bytes and the marks"},
    {Part::source, "source", "Source, call stack and events"},
}};

[[nodiscard]] constexpr std::optional<Part> part_called(std::string_view id) {
    for (const PartName& name : part_names) {
        if (name.id == id) {
            return name.part;
        }
    }
    return std::nullopt;
}

}  // namespace highwater::text
