// The main of every exercise's test program, as visualizer/desktop/checker/exercise_program.cpp
// runs it:
//
//     exercise --list FILE               writes the tests' names to FILE
//     exercise TEST SEED TRACE REPORT    runs one, and writes "passed" or "failed" and why
//
// A test that crashes leaves no report, but its trace is complete up to that point.
#include <gtest/gtest.h>
#include <sanitizer/common_interface_defs.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <fstream>
#include <string>
#include <string_view>
#include <vector>

#include "lessons/harness/recording.hpp"
#include "lessons/harness/vary.hpp"

namespace highwater::lessons {
namespace {

/// The stack shows which line would not end.
[[noreturn]] void give_up(int /*signal*/) {
    constexpr std::string_view notice = "highwater: out of time\n";
    std::ignore = ::write(STDERR_FILENO, notice.data(), notice.size());
    __sanitizer_print_stack_trace();
    ::_exit(1);
}

/// Ends the program at the first failure: taking a broken list apart would only bury the message.
class Reporter final : public testing::EmptyTestEventListener {
public:
    explicit Reporter(std::string path) : path_(std::move(path)) {}

    void OnTestPartResult(const testing::TestPartResult& result) override {
        if (result.failed()) {
            std::string_view message = result.message();
            constexpr std::string_view preamble = "Failed\n";
            message.remove_prefix(message.starts_with(preamble) ? preamble.size() : 0);
            std::ofstream(path_) << "failed\n" << message;
            ::_exit(1);
        }
    }

    void OnTestEnd(const testing::TestInfo& /*test*/) override {
        std::ofstream(path_) << "passed\n";
    }

private:
    std::string path_;
};

void list_tests(const std::string& path) {
    std::ofstream out(path);
    const testing::UnitTest& all = *testing::UnitTest::GetInstance();
    for (int index = 0; index < all.total_test_suite_count(); ++index) {
        const testing::TestSuite& suite = *all.GetTestSuite(index);
        for (int test = 0; test < suite.total_test_count(); ++test) {
            out << suite.name() << '.' << suite.GetTestInfo(test)->name() << '\n';
        }
    }
}

int run_test(const std::string& test, const std::string& report_path) {
    std::setvbuf(stdout, nullptr, _IONBF, 0);
    std::signal(SIGXCPU, give_up);
    GTEST_FLAG_SET(filter, test);
    testing::TestEventListeners& listeners = testing::UnitTest::GetInstance()->listeners();
    delete listeners.Release(listeners.default_result_printer());
    listeners.Append(new Reporter(report_path));
    return RUN_ALL_TESTS();
}

}  // namespace
}  // namespace highwater::lessons

int main(int argc, char** argv) {
    using namespace highwater::lessons;
    const std::vector<std::string> arguments(argv + 1, argv + argc);
    testing::InitGoogleTest();
    if (arguments.size() == 2 && arguments[0] == "--list") {
        list_tests(arguments[1]);
        return 0;
    }
    if (arguments.size() == 4) {
        start_varying(static_cast<std::uint32_t>(std::stoul(arguments[1])), arguments[0]);
        Recording::file = arguments[2];
        return run_test(arguments[0], arguments[3]);
    }
    std::fputs("This program is for `highwater check` to run.\n", stderr);
    return 2;
}
