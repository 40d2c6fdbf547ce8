#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "highwater/trace/aspects.hpp"
#include "highwater/trace/event.hpp"

namespace highwater::trace {

enum class FieldType : std::uint8_t { number, flag, name, form, operation, wait, place, tally };

struct Field {
    std::string_view key{};  ///< Empty for a value that the kind does not use.
    FieldType type = FieldType::number;
};

/// How one kind of event is spelled in a trace file.
struct KindSchema {
    EventKind kind;
    std::string_view name;
    std::array<Field, 3> fields{};
};

/// Every kind, in the order of EventKind.
[[nodiscard]] std::span<const KindSchema> all_kinds();
[[nodiscard]] const KindSchema& schema_of(EventKind kind);

/// The words for the values of an enumerated field type, in order; empty for other types.
[[nodiscard]] std::span<const std::string_view> words_of(FieldType type);

/// Internal: the words of a header's `recorded`, in the order of Aspect.
[[nodiscard]] std::span<const std::string_view> aspect_words();

}  // namespace highwater::trace
