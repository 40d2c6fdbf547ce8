#pragma once

#include "highwater/text/sentence.hpp"

// What is said of chapters that cannot be read, and of the learner's workspace.
namespace highwater::text::words {

// To a chapter's author
constexpr Sentence<"file", "cause"> in_chapter = "{file}: {cause}";
constexpr Sentence<"file", "page", "cause"> on_page = R"({file}, page "{page}": {cause})";
constexpr Words bad_chapter_start =
    "a chapter starts with a # title, one paragraph, and its first ## page";
constexpr Sentence<"comment"> comment_is_no_figure =
    R"(the comment "{comment}" lacks the = of a figure, or the @ of a marked word)";
constexpr Sentence<"comment"> mark_without_word =
    R"(the comment "{comment}" must come right after the word that it marks)";
constexpr Sentence<"name", "parts"> unknown_part =
    R"(the stage has no part called "{name}"; its parts are {parts})";
constexpr Sentence<"name"> marked_part_missing =
    R"(a word is marked with "{name}", which is not among the page's parts)";
constexpr Sentence<"text"> bad_figure_in_point =
    R"("{text}" is no figure: between its braces, a point has VALUE = QUANTITY)";
constexpr Sentence<"title"> title_twice = R"(two pages are called "{title}")";
constexpr Sentence<"id"> not_an_id =
    R"("{id}" is no id: write words in lower case, with a hyphen between each two)";
constexpr Sentence<"id"> id_taken = R"(the id "{id}" is taken)";
constexpr Words bad_question = "a prediction's question starts with **Predict:**";
constexpr Sentence<"line"> unknown_html =
    R"("{line}" is neither a directive nor a fold nor a prediction's choice)";
constexpr Sentence<"line"> bad_fold =
    R"("{line}" opens no fold: write <details class="answer"><summary>PLAIN WORDS</summary>, )"
    R"(or the same with "aside", on a line of its own)";
constexpr Sentence<"summary"> fold_unclosed =
    R"(the fold "{summary}" needs its </details> before any heading or other fold, or the file's end)";
constexpr Sentence<"summary", "what"> fold_cannot_hold =
    R"(the fold "{summary}" cannot hold "{what}": it takes paragraphs, lists, tables and code, )"
    "with a blank line after its summary and after its </details>";
constexpr Sentence<"summary"> fold_empty = R"(the fold "{summary}" is empty)";
constexpr Words fold_in_prediction = "a fold goes before a prediction or after it, not within it";
constexpr Sentence<"name"> unknown_race = R"(the explorer has no program called "{name}")";
constexpr Sentence<"directive"> unknown_directive =
    R"("{directive}" is not page, stage, parts, race, exercise, solution, or a page's one point or predict)";
constexpr Words bad_stage = "a stage reads RUN from MOMENT to MOMENT, or RUN at MOMENT";
constexpr Words no_first_stage = "the first page needs a stage";
constexpr Words bad_choices =
    R"(a prediction has two or more choices, each explained, and one says "Right.")";
constexpr Sentence<"file"> no_hints = "{file}: there is no ## heading, so there is no hint";
constexpr Sentence<"name"> unknown_kind = R"("{name}" is not a kind of event)";
constexpr Sentence<"kind", "key"> unknown_field = R"({kind} has no field "{key}")";
constexpr Sentence<"run", "moment"> unknown_moment = R"({run} has no moment "{moment}")";
constexpr Sentence<"folder"> no_lessons = "There are no lessons in {folder}.";
constexpr Sentence<"file", "cause"> damaged_installation = "{file} is damaged: {cause}";

// To a learner
constexpr Words workspace_unnamed = "--workspace needs the name of a folder.";
constexpr Sentence<"name", "first", "last"> no_such_lesson =
    R"(There is no lesson "{name}". The lessons run from {first} to {last}.)";
constexpr Sentence<"file"> progress_too_new =
    "{file} comes from a newer highwater, so this one neither reads nor changes it.";
constexpr Sentence<"file"> progress_from_spare = "{file} is damaged, so its spare copy is used.";
constexpr Sentence<"file"> progress_lost =
    "{file} is damaged, so progress starts afresh. That file is kept, and your exercises are "
    "untouched: check each to get its tick back.";
constexpr Words bad_cues =
    R"(cues read {"worker", "queues a task"}, {"loop"}, all between single quotes)";
constexpr Sentence<"most"> too_many_cues = "a schedule may have at most {most} cues";
constexpr Sentence<"number", "thread", "action", "status"> cue_never_met =
    R"(in cue {number}, {thread} never comes to "{action}"; it runs on until it {status})";
constexpr Sentence<"lesson"> not_in_java =
    "Lesson {lesson} is in C++ alone: up to lesson 8 you work on the port itself. The exercises in "
    "Java begin with lesson 9.";

}  // namespace highwater::text::words
