#include "visualizer/desktop/checker/process.hpp"

#include <gmock/gmock.h>

#include <cerrno>
#include <csignal>
#include <fstream>

#include "visualizer/desktop/system/disk.hpp"

namespace highwater::desktop {
namespace {

using namespace std::chrono_literals;

Command shell(const std::string& script) { return {.arguments = {"sh", "-c", script}}; }

/// A killed process that nobody has reaped yet has no command line.
bool is_running(const std::string& process_id) {
    return std::ifstream("/proc/" + process_id + "/cmdline").get() > 0;
}

TEST(Process, GivesBothStreamsAndTheStatus) {
    Command command = shell("echo \"$HOME\"; pwd >&2; cat; exit 3");
    command.environment = {"HOME=a b"};
    command.folder = "/";
    const Outcome outcome = run(command);
    EXPECT_EQ(outcome.ending, Ending::exited);
    EXPECT_EQ(outcome.code, 3);
    EXPECT_EQ(outcome.output, "a b\n/\n");
}

TEST(Process, NoShellSeesTheArguments) {
    EXPECT_EQ(run({.arguments = {"echo", "$HOME; 'x' *"}}).output, "$HOME; 'x' *\n");
}

TEST(Process, SaysWhyAProgramDidNotStart) {
    const Outcome outcome = run({.arguments = {"/no/such/compiler"}});
    EXPECT_EQ(outcome.ending, Ending::not_started);
    EXPECT_EQ(outcome.code, ENOENT);
}

TEST(Process, ReportsASignal) {
    const Outcome outcome = run(shell("kill -USR1 $$"));
    EXPECT_EQ(outcome.ending, Ending::signalled);
    EXPECT_EQ(outcome.code, SIGUSR1);
}

TEST(Process, AWaitThatNeverEndsTimesOut) {
    Command command = shell("sleep 600");
    command.wall_time = 50ms;
    EXPECT_EQ(run(command).ending, Ending::timed_out);
}

TEST(Process, KeepsBothEndsOfALongOutput) {
    const Outcome outcome = run(shell("echo first; head -c 2000000 /dev/zero; echo last"));
    EXPECT_EQ(outcome.output.size(), max_output_bytes);
    EXPECT_TRUE(outcome.output.starts_with("first\n") && outcome.output.ends_with("last\n"));
}

TEST(Process, CancellingEndsTheChildsChildrenToo) {
    std::stop_source stop;
    Command command = shell("sleep 600 & echo $!; wait");
    command.on_output = [&](std::string_view) { stop.request_stop(); };
    const Outcome outcome = run(command, stop.get_token());
    EXPECT_EQ(outcome.ending, Ending::cancelled);
    EXPECT_FALSE(is_running(std::to_string(std::stoi(outcome.output))));
}

}  // namespace
}  // namespace highwater::desktop
