#include "visualizer/desktop/checker/java_exercise.hpp"

#include <fmt/core.h>

#include <map>
#include <sstream>
#include <utility>

#include "visualizer/base/storage.hpp"
#include "visualizer/base/strings.hpp"
#include "visualizer/desktop/checker/kit.hpp"
#include "visualizer/text/check_words.hpp"

namespace highwater::desktop {
namespace {

namespace fs = std::filesystem;

constexpr const char* netty_jar = "/usr/share/java/netty-handler.jar";

/// Takes the report away, so that the next JVM's cannot be mistaken for it.
Examination take_report(const std::string& stem, const feedback::Source& answer) {
    using course::Verdict;
    static const std::map<std::string, Verdict> failures{
        {"failed", Verdict::failed},
        {"crashed", Verdict::crashed},
        {"never_finished", Verdict::never_finished},
        {"does_not_build", Verdict::does_not_build}};
    std::istringstream report(read_file(stem + ".report"));
    fs::remove(stem + ".report");
    Examination found{
        .shown = {.printed = read_file(stem + ".printed"), .trace_file = stem + ".hwtrace"},
        .reference_file = stem + ".reference.hwtrace"};
    std::string verdict;
    std::string message;
    (report >> verdict >> found.tests_passed >> found.tests_total >> found.cited_line).ignore();
    std::getline(report, found.shown_test);
    std::getline(report, message, '\0');
    if (verdict != "passed") {
        found.shown.failure = {failures.at(verdict),
                               std::string(trimmed(message)) + answer.quote(found.cited_line),
                               feedback::first_lines(read_file(stem + ".details"), 20)};
    }
    return found;
}

}  // namespace

JavaExercise::JavaExercise(const course::Installation& installation, const course::Lesson& lesson,
                           const course::CheckControl& control)
    : installation_(installation), lesson_(lesson), control_(control) {}

std::optional<feedback::Diagnosis> JavaExercise::prepare() const {
    const fs::path javac = fs::path(installation_.java).replace_filename("javac");
    if (!fs::exists(javac) || !fs::exists(netty_jar)) {
        return feedback::Diagnosis{
            .message = words::java_is_missing("./run " + lesson_.arguments_for("check"))};
    }
    if (installation_.build_kit.empty()) {
        return std::nullopt;
    }
    const bool is_first = !fs::exists(installation_.kit / "highwater-harness.jar");
    control_.on_activity(
        {say(is_first ? words::building_java_kit : words::preparing_tests), is_first});
    const Outcome outcome = run(kit_build(installation_, "java_kit"), control_.stop);
    if (outcome.succeeded()) {
        return std::nullopt;
    }
    return feedback::Diagnosis{
        .message = words::java_is_missing("./run " + lesson_.arguments_for("check")),
        .details = failed_step_of(outcome)};
}

Examination JavaExercise::explain(const feedback::Source& answer, std::uint32_t seed) const {
    if (auto problem = feedback::diagnose_encoding(answer)) {
        return {.shown = {.failure = std::move(problem)}};
    }
    control_.on_activity({words::testing_on_netty(lesson_.exercise.file_name)});
    const Purpose purpose = control_.only_verdict ? Purpose::judge : Purpose::explain;
    return run_jvm(purpose, std::to_string(seed), {&answer, 1}).front();
}

std::vector<Examination> JavaExercise::judge(std::span<const feedback::Source> answers,
                                             std::uint32_t seeds) const {
    std::string list = "1";
    for (std::uint32_t seed = 2; seed <= seeds; ++seed) {
        list += fmt::format(",{}", seed);
    }
    std::vector<Examination> all;
    while (all.size() < answers.size()) {
        std::ranges::move(run_jvm(Purpose::judge, list, answers.subspan(all.size())),
                          std::back_inserter(all));
    }
    return all;
}

std::vector<Examination> JavaExercise::run_jvm(Purpose purpose, const std::string& seeds,
                                               std::span<const feedback::Source> answers) const {
    const course::CheckLimits limits = limits_for(lesson_.exercise, control_.limits);
    // Quick to start, and alike on every machine. The ids spare Netty a look at the network.
    Command command{
        .arguments = {installation_.java, "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xms128m",
                      fmt::format("-Xmx{}m", limits.memory_mib / 2), "-XX:-UsePerfData",
                      "-XX:-OmitStackTraceInFastThrow", "-XX:ActiveProcessorCount=2",
                      "-Dio.netty.noUnsafe=true", "-Dio.netty.leakDetectionLevel=disabled",
                      "-Dio.netty.processId=1", "-Dio.netty.machineId=02:00:00:00:00:01", "-cp",
                      installation_.kit / "highwater-harness.jar"},
        .folder = scratch_.path(),
        .environment = {"JAVA_TOOL_OPTIONS=", "JDK_JAVA_OPTIONS=", "_JAVA_OPTIONS=",
                        "LC_ALL=C.UTF-8"},
        .wall_time = 4 * limits.wall_time * std::ssize(answers)};
    const auto add = [&command](std::initializer_list<std::string> more) {
        command.arguments.insert(command.arguments.end(), more);
    };
    if (purpose == Purpose::explain) {
        const std::string agent = installation_.kit / "highwater-agent.jar";
        add({"-Xbootclasspath/a:" + agent, "-javaagent:" + agent + "=rig"});
    }
    add({"highwater.rig.VirtualClock", "highwater.check.Check",
         purpose == Purpose::explain ? "explain" : "judge", lesson_.exercise.folder,
         lesson_.exercise.file_name, std::to_string(limits.wall_time.count()), seeds});
    for (const feedback::Source& answer : answers) {
        add({answer.file()});
    }
    const Outcome outcome = run(command, control_.stop);

    std::vector<Examination> found;
    const auto next_stem = [&] {
        return (scratch_.path() / std::to_string(found.size())).string();
    };
    while (found.size() < answers.size() && fs::exists(next_stem() + ".report")) {
        found.push_back(take_report(next_stem(), answers[found.size()]));
    }
    if (found.empty()) {
        const feedback::Diagnosis ending{.message = words::jvm_ended,
                                         .details = feedback::first_lines(outcome.output, 20)};
        found.push_back({.shown = {.failure = ending}});
    }
    return found;
}

}  // namespace highwater::desktop
