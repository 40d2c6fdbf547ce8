#include "highwater/scenario/line_reader.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "highwater/scenario/letters.hpp"
#include "highwater/scenario/spelling.hpp"
#include "highwater/text/scenario_words.hpp"
#include "highwater/trace/input_error.hpp"

namespace highwater::scenario {
namespace {

/// Whether a number can end where `rest` begins.
bool may_follow_number(std::string_view rest, bool is_first_of_two) {
    if (rest.starts_with(',')) {
        return is_first_of_two || !is_digit(letter_at(rest, 1));
    }
    if (rest.starts_with('.')) {
        return is_alphabetic(letter_at(rest, 1));  // As in ch1.flush()
    }
    return rest.empty() || std::string_view(" +):{").find(rest.front()) != std::string_view::npos ||
           length_of_word(rest, "x") > 0;
}

}  // namespace

LineReader::LineReader(std::string_view typed, const std::string& file_name, std::size_t number)
    : file_name_(file_name), number_(number), typed_(typed) {
    for (std::size_t offset = 0; offset < typed.size();) {
        const Letter letter = first_letter(typed.substr(offset));
        const bool is_spare = letter.plain == ' ' && (plain_.empty() || plain_.back() == ' ');
        if (!is_spare && letter.plain != Letter::invisible) {
            plain_ += letter.plain;
            origins_.push_back(offset);
        }
        offset += letter.bytes;
    }
    origins_.push_back(typed.size());
}

std::string_view LineReader::peek() const {
    const std::string_view word = rest().substr(0, rest().find_first_of(" ():=", 1));
    return word.substr(0, word.size() - (word.size() > 1 && word.ends_with(',') ? 1 : 0));
}

bool LineReader::sees(std::string_view word) const { return length_of_word(rest(), word) > 0; }

std::string_view LineReader::sees_any(Choices choices) const {
    std::string_view found;
    std::size_t longest = 0;
    for (const std::string_view choice : choices) {
        if (const std::size_t length = length_of_word(rest(), choice); length > longest) {
            longest = length;
            found = choice;
        }
    }
    return found;
}

bool LineReader::sees_number() const { return is_digit(letter_at(plain_, at_)); }

bool LineReader::skip(std::string_view word) {
    const std::size_t length = length_of_word(rest(), word);
    if (length > 0) {
        skip_letters(length);
    }
    return length > 0;
}

// The punctuation is that of Java's calls and of configuration files.
void LineReader::skip_letters(std::size_t count) {
    for (at_ += count; !at_end(); ++at_) {
        const char letter = plain_[at_];
        if (letter == '(' || (letter == ')' && open_parentheses_ > 0)) {
            open_parentheses_ += letter == '(' ? 1 : -1;
        } else if (rest().starts_with("->") || rest().starts_with("=>")) {
            ++at_;
        } else if (letter == '.'
                       ? !is_alphabetic(letter_at(plain_, at_ + 1))
                       : std::string_view(" ,:=").find(letter) == std::string_view::npos) {
            return;
        }
    }
}

void LineReader::echo(std::string_view word) {
    clean_.append(clean_.empty() ? "" : " ").append(word);
}

bool LineReader::accept(std::string_view word) {
    const bool is_there = skip(word);
    if (is_there) {
        echo(word);
    }
    return is_there;
}

std::string_view LineReader::expect(const Fact& what, Choices choices,
                                    std::span<const Advice> advice) {
    const std::string_view choice = sees_any(choices);
    if (choice.empty()) {
        fail_expecting(what, choices, advice);
    }
    accept(choice);
    return choice;
}

Quantity LineReader::quantity(const Fact& what, const Range& range) {
    Quantity found = read_quantity(rest(), range.measure);
    if (range.is_rate && found.length > 0) {
        found.length += length_of_word(rest().substr(found.length), "/s");
    }
    if (found.length == 0 ||
        !may_follow_number(rest().substr(found.length), range.is_first_of_two)) {
        fail_at_number(what, range, found.length);
    }
    const auto typed = [&] { return quote(typed_between(at_, at_ + found.length)); };
    if (found.flaw == Quantity::Flaw::unclear_point) {
        fail(words::unclear_point.fact(typed(), what));
    }
    if (found.flaw == Quantity::Flaw::not_whole) {
        fail(words::not_whole.fact(what, typed(), found.value, found.value + 1));
    }
    if (found.flaw == Quantity::Flaw::too_large || found.value < range.least ||
        found.value > range.most) {
        fail(words::out_of_range.fact(what, range.least, range.most, typed()));
    }
    skip_letters(found.length);
    return found;
}

std::int64_t LineReader::number(const Fact& what, const Range& range) {
    const std::int64_t value = quantity(what, range).value;
    echo(std::to_string(value));
    return value;
}

std::optional<std::int64_t> LineReader::numbered(std::string_view word, const Fact& what,
                                                 const Range& range) {
    const std::size_t length = length_of_word(rest(), word);
    const std::size_t digit = std::min(rest().find_first_not_of(" -_", length), length + 1);
    if (length == 0 || !is_digit(letter_at(rest(), digit))) {
        return std::nullopt;
    }
    at_ += digit;
    return quantity(what, range).value;
}

void LineReader::expect_end(Choices could_follow) const {
    if (!at_end()) {
        fail(with_help(words::one_word_too_many.fact(quoted_word(), quoted_since(0)), could_follow,
                       advice::for_extra_word));
    }
}

void LineReader::fail(const Fact& cause) const { throw InputError(file_name_, number_, cause); }

void LineReader::fail_expecting(const Fact& what, Choices choices,
                                std::span<const Advice> advice) const {
    Fact fault =
        at_ > 0 ? words::expected_after.fact(what, quoted_since(0)) : words::expected.fact(what);
    if (const auto impostor = impostor_in(typed_between(at_, at_ + peek().size()))) {
        fault = words::found_impostor.fact(what, quoted_word(), impostor->quoted, impostor->code);
    } else if (!at_end()) {
        fault = words::expected_but_found.fact(what, quoted_word());
    }
    const Fact helped = with_help(fault, choices, advice);
    fail(helped == fault && choices.size() > 1
             ? words::with_choices.fact(fault, fmt::to_string(fmt::join(choices, ", ")))
             : helped);
}

std::string LineReader::quoted_since(std::size_t place) const {
    return quote(typed_between(place, at_ - (at_ > place && plain_[at_ - 1] == ' ' ? 1 : 0)));
}

std::string LineReader::quoted_word() const {
    return quote(typed_between(at_, at_ + peek().size()));
}

std::string_view LineReader::typed_between(std::size_t first, std::size_t end) const {
    return typed_.substr(origins_[first], origins_[end] - origins_[first]);
}

Fact LineReader::with_help(const Fact& fault, Choices choices,
                           std::span<const Advice> advice) const {
    for (const Advice& piece : advice) {
        if (starts_with_any(rest(), piece.words)) {
            return words::with_advice.fact(fault, piece.text);
        }
    }
    const std::string_view nearest = nearest_word(peek(), choices);
    return nearest.empty() ? fault : words::with_guess.fact(fault, quote(nearest));
}

void LineReader::fail_at_number(const Fact& what, const Range& range,
                                std::size_t understood) const {
    const std::string_view excess = rest().substr(understood);
    const std::size_t length = std::min(rest().find(' ', understood), rest().size());
    const std::string typed = quote(typed_between(at_, at_ + length));
    if (understood > 0 && excess.starts_with("/s")) {
        fail(words::is_a_rate.fact(typed, what));
    }
    if (understood > 0 && is_alphabetic(excess.front())) {
        const auto& sentence = range.measure == Measure::plain          ? words::takes_no_unit
                               : range.measure == Measure::milliseconds ? words::takes_time_units
                                                                        : words::takes_size_units;
        fail(sentence.fact(typed, what));
    }
    fail_expecting(words::number_in_range.fact(what, range.least, range.most));
}

}  // namespace highwater::scenario
