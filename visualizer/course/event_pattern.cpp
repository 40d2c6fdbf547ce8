#include "visualizer/course/event_pattern.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "highwater/trace/schema.hpp"
#include "visualizer/base/strings.hpp"
#include "visualizer/base/user_error.hpp"
#include "visualizer/text/course_words.hpp"

namespace highwater::course {
namespace {

using trace::FieldType;

std::string spelled(std::int64_t value, FieldType type, const trace::Tables& tables) {
    switch (type) {
        case FieldType::number: return std::to_string(value);
        case FieldType::flag: return value != 0 ? "true" : "false";
        case FieldType::name: return tables.name(value);
        case FieldType::form:
        case FieldType::wait:
        case FieldType::place:
        case FieldType::tally:
        case FieldType::operation: break;
    }
    return std::string(words_of(type)[static_cast<std::size_t>(value)]);
}

trace::EventKind kind_called(std::string_view name) {
    const auto kinds = trace::all_kinds();
    const auto found = std::ranges::find(kinds, name, &trace::KindSchema::name);
    if (found == kinds.end()) {
        throw UserError(words::unknown_kind(name));
    }
    return found->kind;
}

}  // namespace

std::string field_of(const trace::Event& event, std::string_view key, const trace::Tables& tables) {
    if (key == "thread") {
        return tables.name(event.thread);
    }
    if (key == "message") {
        return fmt::format("m{}", event.message);
    }
    if (key == "channel" || key == "subject") {
        return std::to_string(key == "channel" ? event.channel : event.subject);
    }
    const trace::KindSchema& schema = schema_of(event.kind);
    for (std::size_t index = 0; index < schema.fields.size(); ++index) {
        if (schema.fields[index].key == key) {
            return spelled(event.values[index], schema.fields[index].type, tables);
        }
    }
    throw UserError(words::unknown_field(schema.name, key));
}

EventPattern::EventPattern(std::string_view text) : kind_(kind_called(before(text, " "))) {
    for (const std::string_view field : split(after(text, " ").value_or(""), ' ')) {
        fields_.emplace_back(before(field, "="), after(field, "=").value_or(""));
    }
}

bool EventPattern::matches(const trace::Event& event, const trace::Tables& tables) const {
    return event.kind == kind_ && std::ranges::all_of(fields_, [&](const auto& field) {
               return field_of(event, field.first, tables) == field.second;
           });
}

}  // namespace highwater::course
