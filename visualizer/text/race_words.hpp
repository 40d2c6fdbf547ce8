#pragma once

#include "highwater/text/sentence.hpp"

// The wording of the Races screen. What threads do and why they wait is worded in core's sim/.
namespace highwater::text::words {

inline constexpr Words races_tab = "Races";
inline constexpr Words you_are_the_scheduler =
    "You are the scheduler. Click a thread to give it one turn, and try to make the program go "
    "wrong.";
inline constexpr Words play_scheduler = "Play the scheduler";
inline constexpr Words broken_by_hand = "You have made it go wrong by hand.";
inline constexpr Words broken_by_hand_go_back =
    "You found it. Read the story of your schedule, and then go back to the Lessons tab.";
inline constexpr Sentence<"file", "line"> lane_place = "{file}:{line}";
inline constexpr Sentence<"line"> lane_line = "line {line}";
inline constexpr Words run_on = "Run on";
inline constexpr Words run_on_hint = "Give it turns until it blocks or finishes";
inline constexpr Words undo_turn = "Undo";
inline constexpr Words start_again = "Restart";
inline constexpr Words find_it = "Find it for me";
inline constexpr Words copy_schedule = "Copy schedule";
inline constexpr Sentence<"program", "race"> schedule_copied =
    "Copied. Give it to `{program} explore {race} --replay`.";
inline constexpr Sentence<"turns", "preemptions"> turns_so_far =
    "{turns:turn|turns}, {preemptions:preemption|preemptions}";
inline constexpr Words story_caption = "THE STORY SO FAR";
inline constexpr Sentence<"number", "story"> story_entry = "{number}. {story}";
inline constexpr Sentence<"kind", "summary"> race_verdict = "{kind}: {summary}.";
inline constexpr Words ended_well =
    "The program has ended, and nothing went wrong. Undo some turns, and try another order.";
inline constexpr Sentence<"schedules", "bound"> nothing_found =
    "Nothing found in {schedules:,} schedules: all that have at most {bound} preemptions.";
inline constexpr Sentence<"name"> only_for_races =
    "--replay is for the programs that the explore command lists, and {name} is not one";

}  // namespace highwater::text::words
