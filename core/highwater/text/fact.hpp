#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

// Internal: what the library has to tell, as data. Nothing is put into words until say().
namespace highwater::text {

/// A sentence or a label that takes no arguments.
struct Words : std::string_view {
    // Not consteval, which clang 16 miscompiles in a return statement.
    template <std::size_t Size>
    constexpr Words(const char (&words)[Size]) : std::string_view(words, Size - 1) {}
    operator std::string() const { return {begin(), end()}; }
};

struct Fact;

/// What fills one hole of a sentence: a number, a text that is not ours to word, or other facts.
struct Value {
    enum class Kind : std::uint8_t { number, text, facts };

    template <std::integral Number>
        requires(sizeof(Number) > 1)
    Value(Number value) : number(static_cast<std::int64_t>(value)) {}
    Value(const char* value);
    Value(std::string_view value);
    Value(std::string value);
    Value(Words value);
    Value(Fact value);
    Value(std::vector<Fact> value);

    // Out of line, or every file that words something would compile them again.
    Value(const Value& other);
    Value& operator=(const Value& other);
    ~Value();
    bool operator==(const Value& other) const;

    Kind kind = Kind::number;
    std::int64_t number = 0;
    std::string text;
    std::vector<Fact> facts;
};

/// Which sentence applies, and with what values. Sentence::fact() makes one.
struct Fact {
    struct Argument {
        std::string_view name;
        Value value;

        bool operator==(const Argument&) const = default;
    };

    Fact();
    Fact(Words words);
    Fact(std::string_view sentence, std::initializer_list<const char*> names,
         std::initializer_list<const Value*> values);
    Fact(const Fact& other);
    Fact(Fact&& other) noexcept;
    Fact& operator=(const Fact& other);
    Fact& operator=(Fact&& other) noexcept;
    ~Fact();

    /// Null if it has none of that name.
    [[nodiscard]] const Value* find(std::string_view name) const;

    bool operator==(const Fact&) const = default;

    std::string_view pattern;  ///< In English, which is also its key for a translation.
    std::vector<Argument> arguments;
};

/// Fills in the holes, as sentence.hpp describes them.
[[nodiscard]] std::string say(const Fact& fact);

/// For a text that has been worded elsewhere.
[[nodiscard]] Fact verbatim(std::string text);

/// "65,536"
[[nodiscard]] std::string grouped(std::int64_t number);

}  // namespace highwater::text
