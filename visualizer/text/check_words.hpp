#pragma once

#include "highwater/text/sentence.hpp"

// What a check says of an answer. The tests word their own failures.
namespace highwater::text::words {

// While it runs
constexpr Words preparing_tests = "Preparing the tests";
constexpr Sentence<"progress"> building_tests = "Building the tests, only this once: {progress}";
constexpr Sentence<"file"> compiling = "Compiling {file}";
constexpr Sentence<"file"> testing_on_netty = "Testing {file} on Netty";
constexpr Words building_java_kit = "Building the tests for Java, only this once";
constexpr Sentence<"number", "count"> running_test = "Running test {number} of {count}";

// When it cannot check
constexpr Sentence<"folder", "size"> too_little_room =
    "There is too little room in {folder}: checking needs {size} MiB. Free some, or set TMPDIR to "
    "another folder.";
constexpr Sentence<"compiler", "cause"> no_compiler =
    "Checking needs the C++ compiler {compiler}, which cannot be started: {cause}. On Debian, "
    "`sudo apt-get install g++` installs it.";
constexpr Words kit_does_not_build =
    "The lesson's tests cannot be built. That is not your code's doing: `./run build` installs "
    "what they need.";
constexpr Sentence<"folder", "cause"> tests_cannot_start =
    "The tests cannot be started in {folder}: {cause}. Set TMPDIR to a folder in which programs "
    "may run.";
constexpr Sentence<"command"> java_is_missing =
    "Checking Java needs a JDK and Netty, which are not installed yet. In a checkout, run "
    "`{command}` once in a terminal, which installs them. Elsewhere: `sudo apt-get install "
    "default-jdk-headless libnetty-java libasm-java`.";
constexpr Words jvm_ended = "The JVM that runs the tests ended before they did.";
constexpr Words no_tests = "The lesson has no tests.";
constexpr Sentence<"cause"> choose_other_workspace =
    "{cause} Choose another folder with --workspace.";
constexpr Words check_cancelled = "The check was cancelled.";

// When the answer does not build
constexpr Sentence<"file"> saved_as_utf16 =
    "{file} is saved as UTF-16, which the compiler cannot read. Save it as UTF-8.";
constexpr Sentence<"file"> compiler_never_finished = "The compiler never finished with {file}.";
constexpr Sentence<"file"> does_not_compile = "{file} does not compile";
constexpr Sentence<"file", "error"> compile_error = "{file} does not compile: {error}";
constexpr Sentence<"file"> does_not_link = "{file} compiles, but does not link with the tests.";
constexpr Sentence<"names"> not_defined =
    "You have not defined {names:, | or }. Keep the starter's namespace and signatures as they "
    "are.";

// When a test ends before its time
constexpr Words endless_loop = "The test never finished: it looks like a loop that does not end.";
constexpr Words loop_is_elsewhere =
    "The loop is not in your file, so it is probably fed by something that your code left behind.";
constexpr Words followed_null = "The test stopped because the code followed a null pointer.";
constexpr Words used_recycled =
    "The test stopped because the code used an object that had gone back to its pool.";
constexpr Words used_freed =
    "The test stopped because the code used an object that had been freed.";
constexpr Words freed_twice = "The test stopped because the code freed an object twice.";
constexpr Words out_of_stack =
    "The test stopped because the code ran out of stack, most likely in a recursion that never "
    "ends.";
constexpr Words used_dead_local =
    "The test stopped because the code used a local variable that was gone.";
constexpr Words overran_array = "The test stopped because the code went past the end of an array.";
constexpr Words out_of_memory =
    "The test stopped because the code used up all the memory that a test may have.";
constexpr Words leaked =
    "The test stopped because the code lost an object without freeing or recycling it.";
constexpr Words undefined_behaviour =
    "The test stopped because the code did something that C++ leaves undefined.";
constexpr Words broke_assertion =
    "The test stopped because the code broke a rule that the library checks.";
constexpr Words exception_escaped =
    "The test stopped because the code let an exception escape where nothing can catch it.";
constexpr Words crashed = "The test stopped because the code crashed.";
constexpr Sentence<"seconds"> waited_for_ever =
    "Your code never finished, and was stopped after {seconds} seconds. It seems to wait for "
    "something that never comes.";
constexpr Sentence<"signal"> ended_by_signal = "The test was ended by a signal: {signal}.";
constexpr Sentence<"status"> exited_early = "The program exited with status {status} in mid-test.";
constexpr Sentence<"name"> moved_from =
    "`std::move({name})` leaves `{name}` null: read what you need from it before the move.";
constexpr Sentence<"line"> lambda_borrows =
    "The lambda of line {line} borrows with `&`, and so keeps nothing alive: list a local variable "
    "by its bare name, which copies it.";
constexpr Sentence<"count"> more_lines = "... and {count} more lines";

// The result
constexpr Sentence<"line", "file"> look_at_line = "Look at line {line} of {file}:";
constexpr Words code_printed = "Your code printed:";
constexpr Sentence<"count"> all_pass = "All {count} tests pass.";
constexpr Sentence<"chain"> list_is_circle =
    "The list runs in a circle: {chain}. A walk along it never reaches null.";
constexpr Sentence<"test"> title_of_my_run = "Your run: {test}";
constexpr Sentence<"test"> title_of_reference = "The solution's run: {test}";
constexpr Sentence<"cause"> run_not_saved = "Your run was not saved. {cause}";
constexpr Sentence<"cause"> progress_not_saved = "Progress was not saved. {cause}";
constexpr Sentence<"file"> starter_changed =
    "The starter has changed since you began. Your file is as you left it, and the new starter is "
    "{file}. Delete that when you have no more use for it.";
constexpr Sentence<"folder"> open_in_ide =
    "To edit it in an IDE, with Netty on the class path, open {folder} as a Maven project.";
constexpr Words could_not_check = "The exercise could not be checked.";
constexpr Sentence<"passed", "total", "test"> first_failure =
    "{passed} of {total} tests pass. The first that fails: {test}.";

// The answer's channel beside the solution's
constexpr Words table_caption = "Yours at the failure, the solution's once that step is over:";
constexpr Words column_mine = "yours";
constexpr Words column_wanted = "the solution's";
constexpr Words row_list = "the list";
constexpr Words row_bytes_sent = "bytes sent";
constexpr Words is_set = "set";
constexpr Words is_clear = "clear";
constexpr Sentence<"message"> recycled = "{message} (recycled)";

}  // namespace highwater::text::words
