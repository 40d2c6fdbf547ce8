#include "highwater/scenario/line_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "highwater/scenario/spelling.hpp"
#include "highwater/trace/input_error.hpp"

namespace highwater::scenario {
namespace {

constexpr std::array<std::pair<std::string_view, std::int64_t>, 8> units{{
    {"", 1},
    {"b", 1},
    {"k", 1 << 10},
    {"kib", 1 << 10},
    {"m", 1 << 20},
    {"mib", 1 << 20},
    {"g", 1 << 30},
    {"gib", 1 << 30},
}};

constexpr std::string_view digits_and_separators = "0123456789_,";

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

/// Underscores may stand between any digits. Commas only before groups of three, since 1,5 is
/// somebody's decimal fraction.
bool is_well_grouped(std::string_view digits) {
    if (digits.empty() || !is_digit(digits.front()) || !is_digit(digits.back())) {
        return false;
    }
    if (digits.find(',') == std::string_view::npos) {
        return true;
    }
    for (std::size_t index = 0; index < digits.size(); ++index) {
        const bool comma_belongs_here = (digits.size() - index) % 4 == 0;
        if (comma_belongs_here ? digits[index] != ',' : !is_digit(digits[index])) {
            return false;
        }
    }
    return true;
}

std::vector<std::string> split_into_words(std::string_view line) {
    constexpr std::string_view no_break_space = "\xC2\xA0";  // It comes along from web pages.
    std::vector<std::string> words;
    bool in_gap = true;
    for (std::size_t index = 0; index < line.size() && line[index] != '#'; ++index) {
        const char letter = line[index];
        if (line.substr(index).starts_with(no_break_space)) {
            ++index;
            in_gap = true;
        } else if (letter == ' ' || (letter >= '\t' && letter <= '\r')) {
            in_gap = true;
        } else {
            const bool continues_sum = !words.empty() && is_digit(words.back().front()) &&
                                       (letter == '+' || words.back().ends_with('+'));
            if (std::exchange(in_gap, false) && !continues_sum) {
                words.emplace_back();
            }
            words.back() +=
                letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
        }
    }
    return words;
}

std::string suggestion(std::string_view word, LineReader::Words choices) {
    const std::string_view nearest = nearest_word(word, choices);
    return nearest.empty() ? "" : fmt::format("; did you mean {}?", quote(nearest));
}

}  // namespace

LineReader::LineReader(std::string_view line, const std::string& file_name, std::size_t number)
    : file_name_(file_name), number_(number), words_(split_into_words(line)) {}

std::string_view LineReader::peek() const { return at_end() ? std::string_view() : words_[next_]; }

bool LineReader::accept(std::string_view word) {
    if (peek() != word) {
        return false;
    }
    take_as(word);
    return true;
}

std::string_view LineReader::expect(std::string_view what, Words choices) {
    for (const std::string_view choice : choices) {
        if (accept(choice)) {
            return choice;
        }
    }
    fail_expecting(what, choices);
}

std::int64_t LineReader::number(std::string_view what, std::int64_t least, std::int64_t most) {
    const std::int64_t value = parse(peek(), what, least, most);
    take_as(std::to_string(value));
    return value;
}

std::int64_t LineReader::plain_number(std::string_view what, std::int64_t least,
                                      std::int64_t most) {
    if (peek().find_first_not_of(digits_and_separators) != std::string_view::npos) {
        fail(fmt::format("expected {} as a whole number with no unit, but found {}", what,
                         quote(peek())));
    }
    return number(what, least, most);
}

std::vector<std::int64_t> LineReader::sum(std::string_view what, std::int64_t most) {
    std::vector<std::int64_t> terms;
    std::string clean_word;
    std::string_view rest = peek();
    for (bool more = true; more;) {
        const std::size_t plus = rest.find('+');
        terms.push_back(parse(rest.substr(0, plus), what, 0, most));
        more = plus != std::string_view::npos;
        clean_word += std::to_string(terms.back()) + (more ? "+" : "");
        rest.remove_prefix(more ? plus + 1 : 0);
    }
    take_as(clean_word);
    return terms;
}

std::optional<std::int64_t> LineReader::accept_numbered(std::string_view prefix,
                                                        std::string_view what, std::int64_t least,
                                                        std::int64_t most) {
    const std::string_view word = peek();
    if (!word.starts_with(prefix) || word.size() == prefix.size() ||
        !is_digit(word[prefix.size()])) {
        return std::nullopt;
    }
    const std::int64_t value = parse(word.substr(prefix.size()), what, least, most);
    take_as(fmt::format("{}{}", prefix, value));
    return value;
}

void LineReader::expect_end(Words could_follow) const {
    if (at_end()) {
        return;
    }
    const bool is_unit = std::ranges::count(units, peek(), &decltype(units)::value_type::first) > 0;
    fail(fmt::format(
        "{} is one word too many after {}{}", quote(peek()), quote(clean_),
        is_unit ? "; write a unit with no space, as in 64KiB" : suggestion(peek(), could_follow)));
}

void LineReader::fail(const std::string& cause) const {
    throw InputError(file_name_, number_, cause);
}

void LineReader::fail_expecting(std::string_view what, Words choices) const {
    std::string help = suggestion(peek(), choices);
    if (help.empty()) {
        for (const std::string_view choice : choices) {
            help += fmt::format("{}{}", help.empty() ? "; the choices are " : ", ", choice);
        }
    }
    fail(at_end() ? fmt::format("expected {} after {}{}", what, quote(clean_), help)
                  : fmt::format("expected {}, but found {}{}", what, quote(peek()), help));
}

std::int64_t LineReader::parse(std::string_view word, std::string_view what, std::int64_t least,
                               std::int64_t most) const {
    const std::string_view grouped = word.substr(0, word.find_first_not_of(digits_and_separators));
    const std::string_view unit_name = word.substr(grouped.size());
    if (!grouped.empty() && (unit_name == "kb" || unit_name == "mb" || unit_name == "gb")) {
        fail(fmt::format("{} could count in 1,000s or in 1,024s; write {}{}iB, or the exact number",
                         quote(word), grouped, static_cast<char>(unit_name[0] - 'a' + 'A')));
    }
    const auto* unit = std::ranges::find(units, unit_name, &decltype(units)::value_type::first);
    if (!is_well_grouped(grouped) || unit == units.end()) {
        fail_expecting(fmt::format("{} (a whole number from {} to {})", what, least, most), {});
    }
    std::string digits(grouped);
    std::erase_if(digits, [](char letter) { return !is_digit(letter); });
    std::int64_t value = 0;
    const bool fits =
        std::from_chars(digits.data(), digits.data() + digits.size(), value).ec == std::errc();
    if (!fits || value > most / unit->second || value * unit->second < least) {
        fail(
            fmt::format("{} must be from {} to {}, and {} is not", what, least, most, quote(word)));
    }
    return value * unit->second;
}

void LineReader::take_as(std::string_view clean_word) {
    clean_ += clean_.empty() ? "" : " ";
    clean_ += clean_word;
    ++next_;
}

}  // namespace highwater::scenario
