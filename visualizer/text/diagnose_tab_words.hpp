#pragma once

#include <array>

#include "highwater/text/sentence.hpp"

// The words around a diagnosis in the window. What it finds has words of its own.
namespace highwater::text::words {

constexpr Words diagnose_tab = "Diagnose";
constexpr Words gallery = "Gallery";
constexpr Words about_gallery =
    "A short scenario for each cause that highwater knows. Each opens in the sandbox, as a copy.";

namespace report_view {

// With no run to diagnose
constexpr Words invitation = "Find out why bytes pile up";
constexpr Words purpose =
    "This tab says which channels hold the bytes, where they wait, why, and what to do about it. "
    "Open a heap dump, a trace or a scenario, or drop one on the window. From then on it follows "
    "the run that "
    "you last opened or edited.";
constexpr Words open_file = "Open a file";
constexpr Words sandbox_run = "Diagnose the sandbox's run";
constexpr Words gallery_caption = "OR START FROM THE GALLERY";
constexpr Words cannot_be_played = "This scenario cannot be played";
constexpr Words mend = "Mend it in the sandbox";

// The summary
constexpr Sentence<"name", "channels", "loops"> subject =
    "{name} · {channels:channel|channels} on {loops:loop|loops}";
constexpr Sentence<"place", "amount"> amount_in = "{place}: {amount}";

// The channels
constexpr Words channels = "CHANNELS, BY BYTES HELD";
constexpr Words filter = "filter: address, handler, rule";
constexpr Words channel = "channel";
constexpr Words held = "held";
constexpr Words where = "where";
constexpr Words finding = "finding";
constexpr Words whole_service = "whole service";
constexpr Words no_finding = "none";
constexpr Words no_match = "No channel matches.";
constexpr Words no_channels = "This run has no channels.";
constexpr Sentence<"count", "amount"> folded_channels =
    "{count:,} more channels hold {amount} between them, and have no finding.";
constexpr Sentence<"count"> folded_unknown =
    "{count:,} more channels have no finding. What they hold is not known.";
constexpr Words unfold_hint = "Click to list them all.";

// The loops, and the limits of the diagnosis
constexpr Words loops = "LOOPS";
constexpr Sentence<"count"> task_count = "{count:task|tasks}";
constexpr Words unknown_tasks = "tasks unknown";
constexpr Sentence<"count"> other_loops = "{count:,} others";
constexpr Sentence<"least", "most"> task_range = "{least:,} to {most:,} tasks";
constexpr Sentence<"count"> troubled_loops = "{count:,} of them in trouble";
constexpr Words cannot_tell = "THIS RUN CANNOT TELL";

// What is chosen
/// In the order of diagnosis::Severity.
constexpr std::array<Words, 2> severities{"problem", "note"};
constexpr Words healthy = "healthy";
constexpr Words nothing_found = "This run looks healthy";
constexpr Words nothing_found_so_far = "Nothing was found";
constexpr Words nothing_found_here = "Nothing was found on this channel";
constexpr Words no_rule_fires = "None of the rules fires.";
constexpr Sentence<"count"> untried_rules =
    "{count:rule|rules} could not be checked, because this run lacks the facts for that.";
constexpr Sentence<"rule", "channel"> rule_on = "{rule} · {channel}";
constexpr Words evidence = "EVIDENCE";
constexpr Words repair = "REPAIR";
constexpr Words addresses = "ADDRESSES";
constexpr Words at_the_end = "THE CHANNEL, AT THE END OF THE RUN";
constexpr Words local_address = "local";
constexpr Words remote_address = "peer";
constexpr Words state = "state";
constexpr Words most_held = "most ever held";
constexpr Sentence<"names"> listed = "{names:, |, }";
constexpr Words show_on_stage = "Show on the stage";
constexpr Words try_it = "Try it in the sandbox";
constexpr Sentence<"rule"> miniature_file = "{rule}.scenario";
constexpr Sentence<"number"> lesson = "Lesson {number}";

// Under a stage
constexpr Words diagnosis = "Diagnosis";
constexpr Words no_findings = "no findings";
constexpr Sentence<"count"> finding_count = "{count:finding|findings}";
constexpr Words click_to_go = "Click to see it on the stage.";
constexpr Sentence<"title", "cause"> titled_cause = "{title}. {cause}";

}  // namespace report_view
}  // namespace highwater::text::words
