#include "highwater/text/fact.hpp"

#include <algorithm>
#include <utility>

#include "highwater/text/sentence.hpp"

namespace highwater::text {
namespace {

/// `style` is what follows the colon in a hole.
void fill_in(std::string& said, const Value& value, std::string_view style) {
    const std::size_t bar = style.find('|');
    const std::string_view one = style.substr(0, bar);
    const std::string_view other = style.substr(bar + 1);
    switch (value.kind) {
        case Value::Kind::text: said += value.text; break;
        case Value::Kind::number:
            said += style.empty() ? std::to_string(value.number) : grouped(value.number);
            if (bar != style.npos) {
                said.append(" ").append(value.number == 1 ? one : other);
            }
            break;
        case Value::Kind::facts:
            for (const Fact& item : value.facts) {
                if (&item != &value.facts.front()) {
                    said += &item == &value.facts.back() ? other : one;
                }
                said += say(item);
            }
            break;
    }
}

}  // namespace

Value::Value(const char* value) : Value(std::string(value)) {}
Value::Value(std::string_view value) : Value(std::string(value)) {}
Value::Value(std::string value) : kind(Kind::text), text(std::move(value)) {}
Value::Value(Words value) : Value(Fact(value)) {}
Value::Value(Fact value) : Value(std::vector{std::move(value)}) {}
Value::Value(std::vector<Fact> value) : kind(Kind::facts), facts(std::move(value)) {}
Value::Value(const Value& other) = default;
Value& Value::operator=(const Value& other) = default;
Value::~Value() = default;

bool Value::operator==(const Value& other) const {
    return kind == other.kind && number == other.number && text == other.text &&
           facts == other.facts;
}

Fact::Fact() = default;
Fact::Fact(Words words) : pattern(words) {}
Fact::Fact(const Fact& other) = default;
Fact::Fact(Fact&& other) noexcept = default;
Fact& Fact::operator=(const Fact& other) = default;
Fact& Fact::operator=(Fact&& other) noexcept = default;
Fact::~Fact() = default;

Fact::Fact(std::string_view sentence, std::initializer_list<const char*> names,
           std::initializer_list<const Value*> values)
    : pattern(sentence) {
    arguments.reserve(names.size());
    for (const char* name : names) {
        arguments.push_back({name, *values.begin()[arguments.size()]});
    }
}

const Value* Fact::find(std::string_view name) const {
    const auto found = std::ranges::find(arguments, name, &Argument::name);
    return found != arguments.end() ? &found->value : nullptr;
}

std::string say(const Fact& fact) {
    std::string said;
    for (std::string_view rest = fact.pattern; !rest.empty();) {
        const std::string_view name = hole_at(rest);
        const Value* value = fact.find(name);
        const std::string_view piece =
            rest.substr(0, value != nullptr ? rest.find('}') + 1 : rest.find('{', 1));
        if (value != nullptr) {
            const std::string_view style = piece.substr(name.size() + 2);
            fill_in(said, *value, style.substr(0, style.size() - 1));
        } else {
            said += piece;
        }
        rest.remove_prefix(piece.size());
    }
    return said;
}

Fact verbatim(std::string text) { return Sentence<"text">("{text}").fact(std::move(text)); }

std::string grouped(std::int64_t number) {
    std::string digits = std::to_string(number);
    const std::size_t sign = number < 0 ? 1 : 0;
    for (std::size_t end = digits.size(); end > sign + 3; end -= 3) {
        digits.insert(end - 3, 1, ',');
    }
    return digits;
}

}  // namespace highwater::text
