#pragma once

#include "highwater/text/sentence.hpp"

// The wording of the Races screen. What threads do and why they wait is worded in core's sim/.
namespace highwater::text::words {

constexpr Words races_tab = "Races";
constexpr Words you_are_the_scheduler =
    "You are the scheduler. Click a thread to give it one turn, and try to make the program go "
    "wrong.";
constexpr Words play_scheduler = "Play the scheduler";
constexpr Words broken_by_hand = "You have made it go wrong by hand.";
constexpr Words broken_by_hand_go_back =
    "You found it. Read the story of your schedule, and then go back to the Lessons tab.";
constexpr Sentence<"file", "line"> lane_place = "{file}:{line}";
constexpr Sentence<"line"> lane_line = "line {line}";
constexpr Words run_on = "Run on";
constexpr Words run_on_hint = "Give it turns until it blocks or finishes";
constexpr Words undo_turn = "Undo";
constexpr Words start_again = "Restart";
constexpr Words find_it = "Find it for me";
constexpr Words copy_schedule = "Copy schedule";
constexpr Sentence<"program", "race"> schedule_copied =
    "Copied. Give it to `{program} explore {race} --replay`.";
constexpr Sentence<"turns", "preemptions"> turns_so_far =
    "{turns:turn|turns}, {preemptions:preemption|preemptions}";
constexpr Words story_caption = "THE STORY SO FAR";
constexpr Sentence<"number", "story"> story_entry = "{number}. {story}";
constexpr Words ended_well =
    "The program has ended, and nothing went wrong. Undo some turns, and try another order.";
constexpr Sentence<"schedules", "bound"> nothing_found =
    "Nothing found in {schedules:,} schedules: all that have at most {bound} preemptions.";
constexpr Sentence<"name"> only_for_races =
    "--replay is for the programs that the explore command lists, and {name} is not one";

}  // namespace highwater::text::words
