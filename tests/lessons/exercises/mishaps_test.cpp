// Whatever a learner's file does, the check comes back with a plain message.
#include <gmock/gmock.h>

#include <thread>

#include "lessons/support/course_under_test.hpp"
#include "visualizer/base/storage.hpp"
#include "visualizer/course/background_check.hpp"
#include "visualizer/course/other_answers.hpp"
#include "visualizer/desktop/checker/check.hpp"
#include "visualizer/desktop/system/disk.hpp"

namespace highwater::course {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

class Mishap : public testing::Test {
protected:
    /// The solution, with `code` where add_message has just made its entry.
    [[nodiscard]] std::string with(const std::string& code) const {
        const std::string line = "if (tail_entry_ != nullptr) {\n";
        return OtherAnswer{.edits = {{line, code + "\n" + line}}}.applied_to(solution);
    }

    CheckResult check(const std::string& text) {
        write_atomically(workspace.file_of(lesson), text);
        return use<Checker>().check(installation, lesson, workspace, {.limits = limits});
    }

    static void expect_trace_up_to_the_new_entry(const CheckResult& result) {
        ASSERT_TRUE(result.run);
        EXPECT_EQ(result.run->trace.events.back().kind, trace::EventKind::entry_created);
        EXPECT_EQ(result.run->first_difference, result.run->trace.events.size());
        EXPECT_THAT(result.steps, testing::ElementsAre("loop write 1000"));
        EXPECT_THAT(read_file(result.run->file), HasSubstr("entry_created"));
    }

    Installation installation = built_installation();
    const Lesson& lesson = *find_lesson(all_lessons(), "three-pointers");
    const std::string solution = read_file(lesson.exercise.solution);
    desktop::TemporaryFolder temporary;
    Workspace workspace{temporary.path() / "it's a: $workspace"};
    CheckLimits limits;
};

TEST_F(Mishap, ACrashNamesItsLine) {
    const CheckResult result = check(with("tail_entry_->cancelled = false;"));
    EXPECT_EQ(result.verdict, Verdict::crashed);
    EXPECT_THAT(result.message, HasSubstr("followed a null pointer"));
    EXPECT_THAT(result.message,
                HasSubstr("outbound_list.cpp:\n    tail_entry_->cancelled = false;"));
    expect_trace_up_to_the_new_entry(result);
}

TEST_F(Mishap, AnEndlessLoopNamesItsLine) {
    limits.cpu_time = 1s;
    const CheckResult result = check(with("while (entry != nullptr) {}"));
    EXPECT_EQ(result.verdict, Verdict::never_finished);
    EXPECT_THAT(result.message, HasSubstr("while (entry != nullptr) {}"));
    expect_trace_up_to_the_new_entry(result);
}

TEST_F(Mishap, AWaitWithoutEndIsStopped) {
    limits.wall_time = 3s;
    const CheckResult result = check("#include <unistd.h>\n" + with("pause();"));
    EXPECT_EQ(result.verdict, Verdict::never_finished);
    EXPECT_THAT(result.message, HasSubstr("wait for something that never comes"));
}

TEST_F(Mishap, WalkingACyclicListShowsTheCircle) {
    const CheckResult result =
        check(with("entry->next = entry; for (Entry* e = entry; e; e = e->next) flushed_ += 1;"));
    EXPECT_EQ(result.verdict, Verdict::never_finished);
    EXPECT_THAT(result.message, HasSubstr("The list runs in a circle: m1 -> m1"));
    const LearnerRun& run = result.run.value();
    EXPECT_EQ(run.trace.events.at(run.first_difference).kind, trace::EventKind::entry_next_set);
}

TEST_F(Mishap, MemoryIsLimited) {
    limits.memory_mib = 150;
    const CheckResult result = check(with(
        "static std::vector<std::string> hoard; while (true) hoard.emplace_back(1 << 20, 1);"));
    EXPECT_EQ(result.verdict, Verdict::crashed);
    EXPECT_THAT(result.message, HasSubstr("all the memory"));
}

TEST_F(Mishap, ExitingIsNotPassing) {
    const CheckResult result = check(with("std::exit(0);"));
    EXPECT_EQ(result.verdict, Verdict::crashed);
    EXPECT_EQ(result.tests_passed, 0U);
}

TEST_F(Mishap, ACompileErrorNamesItsLine) {
    const CheckResult result = check(with("flushed_++;"));
    EXPECT_EQ(result.verdict, Verdict::does_not_build);
    EXPECT_THAT(result.message, HasSubstr("outbound_list.cpp:\n    flushed_++;"));
    EXPECT_THAT(result.message, HasSubstr("write += 1"));
}

TEST_F(Mishap, Utf16IsNamedAsTheCause) {
    EXPECT_THAT(check(std::string("\xFF\xFE/\0/\0\n\0x\0", 10)).message, HasSubstr("UTF-16"));
}

TEST_F(Mishap, AMissingCompilerIsNotTheLearnersFault) {
    installation.compiler = "/no/such/g++";
    const CheckResult result = check(solution);
    EXPECT_EQ(result.verdict, Verdict::cannot_check);
    EXPECT_THAT(result.message, HasSubstr("needs the C++ compiler /no/such/g++"));
    EXPECT_EQ(workspace.load_progress().progress, Progress{});
}

TEST_F(Mishap, AFullDiskIsNotTheLearnersFault) {
    installation.compiler = temporary.path() / "g++";
    write_atomically(installation.compiler, "#!/bin/sh\nexec cat \"$0\" >/dev/full\n");
    std::filesystem::permissions(installation.compiler, std::filesystem::perms::owner_all);
    const CheckResult result = check(solution);
    EXPECT_EQ(result.verdict, Verdict::cannot_check);
    EXPECT_THAT(result.message, HasSubstr("too little room"));
    EXPECT_EQ(workspace.load_progress().progress, Progress{});
}

TEST_F(Mishap, TheFirstBuildOfTheTestsShowsItsProgress) {
    installation.build_kit = {"sh", "-c", "echo '[3 of 14] Building CXX object a.o'"};
    std::vector<std::string> heard;
    const CheckResult result = desktop::check_file(
        installation, lesson, lesson.exercise.starter, {},
        {.on_activity = [&](const Activity& activity) { heard.push_back(activity.text); },
         .only_verdict = true});
    EXPECT_EQ(result.verdict, Verdict::failed);
    EXPECT_THAT(heard, testing::Contains("Building the tests, only this once: 3 of 14"));
}

TEST_F(Mishap, AFileSavedOnWindowsPassesAndWhatItPrintsIsShown) {
    std::string text = "\xEF\xBB\xBF";
    for (const char letter : "#include <cstdio>\n" + with(R"(std::puts("linking");)")) {
        text += letter == '\n' ? "\r\n" : std::string(1, letter);
    }
    const CheckResult result = check(text.substr(0, text.size() - 2));
    EXPECT_EQ(result.verdict, Verdict::passed) << result.message << result.details;
    EXPECT_THAT(result.details, HasSubstr("Your code printed:\nlinking\n"));
    EXPECT_TRUE(workspace.load_progress().progress.of(lesson).passed);
}

TEST_F(Mishap, TheSeedFollowsTheCodeButNotItsLineEnds) {
    const std::string answer = with("return;");
    const std::uint32_t seed = check(answer).seed;
    EXPECT_EQ(check("\xEF\xBB\xBF" + answer + "\r\n").seed, seed);
    EXPECT_NE(check(with("return; // Again.")).seed, seed);
}

TEST_F(Mishap, ABackgroundCheckCanBeCancelledInMidTest) {
    write_atomically(workspace.file_of(lesson), "#include <unistd.h>\n" + with("pause();"));
    BackgroundCheck background(installation, lesson, workspace);
    std::optional<CheckResult> result;
    while (!(result = background.take_result())) {
        if (background.activity().starts_with("Running test 1 ")) {
            background.cancel();
        }
        std::this_thread::sleep_for(10ms);
    }
    EXPECT_EQ(result->verdict, Verdict::cancelled);
    EXPECT_EQ(workspace.load_progress().progress, Progress{});
}

}  // namespace
}  // namespace highwater::course
