#include "highwater/trace/schema.hpp"

#include <cstddef>

namespace highwater::trace {
namespace {

namespace spelled {
using enum FieldType;
constexpr FieldType id = number;  // A file spells an id as any other number.
}  // namespace spelled

constexpr Field field_called(std::string_view member, FieldType type) {
    return {member.substr(0, member.find("_value")), type};
}

constexpr auto kinds = std::to_array<KindSchema>({
#define HW_FIELD(type, field) field_called(#field, spelled::type),
#define HW_EVENT(kind, fields) {EventKind::kind, #kind, {fields}},
#include "highwater/trace/event_kinds.def"
});

constexpr auto form_words =
    std::to_array<std::string_view>({"direct", "heap", "composite", "file", "object"});

constexpr auto operation_words = std::to_array<std::string_view>(
    {"write", "flush", "close", "active", "inactive", "unregistered", "read", "read_complete",
     "writability_changed", "user_event", "exception"});

constexpr auto wait_words =
    std::to_array<std::string_view>({"signal", "promise", "sleep", "other"});

constexpr auto place_words =
    std::to_array<std::string_view>({"tasks", "handlers", "unflushed", "flushed", "kernel"});

constexpr auto tally_words = std::to_array<std::string_view>(
    {"free", "made", "reused", "dropped", "judged", "kept", "queue_judged", "queue_kept"});

constexpr auto words_of_aspects = std::to_array<std::string_view>(
    {"counter", "writability", "marks", "list", "tasks", "pipeline", "holdings", "kernel",
     "write_interest", "reads", "waits", "timers", "pools", "sends", "calls", "promises"});
static_assert(words_of_aspects.size() == aspect_count);

}  // namespace

std::span<const std::string_view> aspect_words() { return words_of_aspects; }

std::span<const KindSchema> all_kinds() { return kinds; }

const KindSchema& schema_of(EventKind kind) { return kinds.at(static_cast<std::size_t>(kind)); }

std::span<const std::string_view> words_of(FieldType type) {
    using enum FieldType;
    switch (type) {
        case form: return form_words;
        case operation: return operation_words;
        case wait: return wait_words;
        case place: return place_words;
        case tally: return tally_words;
        case number:
        case flag:
        case name: break;
    }
    return {};
}

}  // namespace highwater::trace
