#pragma once

#include "highwater/text/sentence.hpp"

// What is said of a running JVM.
namespace highwater::text::words::jvm {

constexpr Sentence<"id"> no_such_process =
    "There is no file and no process {id}. `jps -l` lists the JVMs that you may attach to.";
constexpr Sentence<"id"> of_another_user =
    "Process {id} is another user's. Run this as that user, or as root.";
constexpr Sentence<"id", "process"> is_a_thread =
    "{id} is a thread of process {process}. Give that number.";
constexpr Sentence<"id"> is_no_jvm = "Process {id} is no HotSpot JVM, so it was sent no signal.";
constexpr Sentence<"id"> is_stopped =
    "Process {id} is stopped and cannot answer, so it was sent no signal.";
constexpr Sentence<"id"> is_not_ready =
    "Process {id} is a JVM that does not catch SIGQUIT, or not yet, so it was sent no signal.";
constexpr Sentence<"id", "flag"> forbids_attaching =
    "Process {id} was started with {flag}, so it was sent no signal. Use a heap dump, or start it "
    "with -javaagent.";
constexpr Sentence<"id", "cause"> no_room =
    "The agent cannot be put in the /tmp of process {id}: {cause}";
constexpr Sentence<"jar"> needs_jattach =
    "Attaching needs the program jattach, from the Debian package of that name. With a JDK you can "
    "do without it: java -jar {jar}";
constexpr Sentence<"id", "output"> attach_failed = "Attaching to process {id} failed:\n{output}";
constexpr Sentence<"id"> no_answer =
    "Process {id} did not answer in time. If it does nothing but collect garbage, take a heap "
    "dump.";
constexpr Sentence<"id", "reason"> agent_says = "Process {id} gave no trace: {reason}.";
constexpr Sentence<"id"> has_ended = "Process {id} ended while the agent was looking at it.";
constexpr Words interrupted = "Interrupted. The agent takes itself out when its time is up.";
constexpr Sentence<"output"> jar_does_not_build = "The agent's jar could not be built:\n{output}";
constexpr Sentence<"jar"> jar_is_missing = "{jar} is missing from this installation.";
constexpr Sentence<"option"> only_for_processes = "{option} is for the process id of a running JVM";

constexpr Words building_jar = "Building the agent's jar.";
constexpr Sentence<"id", "seconds"> sampling = "Taking samples of process {id} for {seconds} s.";
constexpr Sentence<"id", "seconds"> recording = "Recording process {id} for {seconds} s.";
constexpr Sentence<"title", "id"> title = "{title}, process {id}";

}  // namespace highwater::text::words::jvm
