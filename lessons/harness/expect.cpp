#include "lessons/harness/expect.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

namespace highwater::lessons {

std::string Shown::number_text(std::int64_t number) {
    std::string digits = std::to_string(number);
    for (auto at = std::ssize(digits) - 3; at > (number < 0 ? 1 : 0); at -= 3) {
        digits.insert(digits.begin() + at, ',');
    }
    return digits;
}

void expect(std::string_view what, const Shown& actual, const Shown& wanted, std::string_view why) {
    const auto or_nothing = [](const Shown& value) {
        return value.text.empty() ? "nothing" : value.text;
    };
    if (actual.text != wanted.text) {
        expect_that(false, fmt::format("{}: wanted {}, but got {}.\n{}", what, or_nothing(wanted),
                                       or_nothing(actual), why));
    }
}

void expect_that(bool holds, std::string_view message) {
    if (!holds) {
        ADD_FAILURE() << message;
    }
}

}  // namespace highwater::lessons
