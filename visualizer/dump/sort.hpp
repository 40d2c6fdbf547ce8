#pragma once

#include <cstdint>
#include <string_view>

namespace highwater::dump {

/// What an object is to us, told by how the name of its class or of a superclass ends. So shading
/// makes no difference. The agent's Sort.java has the same for a running JVM.
enum class Sort : std::uint8_t {
    // The first reading keeps all of these, and only the fields that have a name in field.hpp.
    channel,
    context,
    pipeline,
    outbound_buffer,
    entry,
    executor,
    write_task,
    write_queue,
    byte_queue,
    part,  ///< Of one of those. To keep it at once saves reading the dump again.
    // These are fetched as they are needed.
    buffer,
    file,
    promise,
    border,  ///< It leads to all the rest of the heap, and is part of no message.
    // And of these, all references are kept.
    http2_handler,
    container,
    other,
};

[[nodiscard]] constexpr bool is_kept_at_once(Sort sort) { return sort <= Sort::part; }
[[nodiscard]] constexpr bool keeps_all_references(Sort sort) { return sort >= Sort::http2_handler; }

/// Of that very class, whatever it extends.
[[nodiscard]] Sort sort_named(std::string_view class_name);

/// Entries, tasks and buffers come in millions, so they keep even less.
[[nodiscard]] bool is_field_kept(Sort sort, std::string_view field);

}  // namespace highwater::dump
