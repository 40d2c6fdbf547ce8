#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>

// What an exercise's tests say instead of EXPECT_EQ. The first expectation that is not met ends the
// test, and its words are all that the learner reads: so `why` names the rule, not the test.
namespace highwater::lessons {

/// A value as the learner will read it.
struct Shown {
    Shown(std::integral auto number) : Shown(number_text(static_cast<std::int64_t>(number))) {}
    Shown(bool flag) : text(flag ? "true" : "false") {}
    Shown(const char* words) : text(words) {}
    Shown(std::string words) : text(std::move(words)) {}

    std::string text;

private:
    static std::string number_text(std::int64_t number);
};

/// Fails with "WHAT: wanted WANTED, but got ACTUAL." and then `why`.
void expect(std::string_view what, const Shown& actual, const Shown& wanted, std::string_view why);

/// For a rule that is not one value: a budget, say. `message` is the whole explanation.
void expect_that(bool holds, std::string_view message);

}  // namespace highwater::lessons
