#pragma once

#include "highwater/text/sentence.hpp"

// The words of the course's table of contents.
namespace highwater::text::words {

constexpr Words contents = "Contents";
constexpr Words leave_contents = "‹ Back";
constexpr Words leave_contents_hint = "Back to what you were reading";
constexpr Sentence<"passed", "count"> lessons_passed = "{passed} of {count} passed";
constexpr Words contents_keys =
    "Up and Down choose, Right and Left show and hide a lesson's pages, and Enter opens.";

constexpr Words glossary = "Glossary";
constexpr Words glossary_hint = "The course's terms, with their names in the port and in Netty";
constexpr Words primer = "C++ primer";
constexpr Words primer_hint = "The little C++ that a Java reader needs";
constexpr Words closing_page = "In your own service";
constexpr Words closing_page_hint = "How to find these failures in your own service";
constexpr Words stack_page = "Your stack";
constexpr Words stack_page_hint = "Where the same bytes wait in HTTP/2, gRPC, Reactor and Vert.x";

constexpr Sentence<"pages"> show_pages = "{pages:page|pages}";
constexpr Words hide_pages = "Hide pages";
constexpr Sentence<"page"> left_at_page = "at page {page}";
constexpr Sentence<"passed", "total"> tests_so_far = "{passed} of {total} tests";
constexpr Words you_are_here = "you are here";
constexpr Words you_left_off_here = "you left off here";
constexpr Words page_with_prediction = "prediction";
constexpr Words page_with_answer = "predicted";
constexpr Words page_with_exercise = "exercise";
constexpr Words page_with_race = "race";
constexpr Words page_with_solution = "solution";

}  // namespace highwater::text::words
