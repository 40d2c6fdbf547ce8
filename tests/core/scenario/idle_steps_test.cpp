#include <gmock/gmock.h>

#include <filesystem>

#include "core/scenario/reading.hpp"
#include "support/random_scenario.hpp"

namespace highwater::scenario {
namespace {

std::string warnings_for(const std::string& text) {
    std::string all;
    for (const auto& [line, warning] : warnings_of(parse(text, "s"))) {
        all += (all.empty() ? "" : "\n") + std::to_string(line) + ": " + say(warning);
    }
    return all;
}

/// The transcript with what `left_out` does not done, and no step echoed.
std::string events_of(Scenario scenario, std::size_t left_out = 0) {
    for (Step& step : scenario.steps) {
        step.text.clear();
        auto* acts = std::get_if<ThreadActs>(&step.what);
        if (step.line == left_out && acts != nullptr) {
            acts->action.times = 0;
        } else if (step.line == left_out) {
            step.what = ThreadActs{"app", {.what = Call::flush, .times = 0}};
        }
    }
    std::ostringstream out;
    write_transcript(scenario, out);
    std::istringstream lines(out.str());
    std::string events;
    for (std::string line; std::getline(lines, line);) {
        if (const std::size_t unread = line.find(" unread="); unread != std::string::npos) {
            line.erase(unread, line.find(' ', unread + 1) - unread);  // It may never be read.
        }
        const bool is_own_answer = line.ends_with("-> no") || line.ends_with(" skip");
        events += is_own_answer ? "" : line + "\n";
    }
    return events;
}

TEST(IdleSteps, EachGetsItsLineAndCause) {
    const std::initializer_list<std::pair<const char*, const char*>> cases = {
        {"loop write-flush 1\non done m1 close",
         R"(2: "on done m1 close" never fires: m1 is done before this line; put it above the step that finishes m1)"},
        {"on done m9 close\nloop write-flush 1",
         R"(1: "on done m9 close" never fires: there is no m9, since the last write is m1)"},
        {"on done m1 close\nloop write-flush 1 void",
         R"(1: "on done m1 close" never fires: m1 has the void promise, which takes no listener)"},
        {"on done m1 close\nloop write 1",
         R"(1: "on done m1 close" never fires: the scenario ends before the listener of m1 has run)"},
        {"loop write 1m\non unwritable flush",
         R"(2: "on unwritable flush" never fires: no later writability event finds the channel unwritable)"},
        {"loop cancel m1\nloop write 1",
         R"(1: "loop cancel m1" has no effect: no such message has been written by then)"},
        {"loop write 1 void\napp cancel m1",
         R"(2: "app cancel m1" has no effect: that write has the void promise, which cannot be cancelled)"},
        {"on done m1 cancel m1\nloop write-flush 1",
         R"(1: "on done m1 cancel m1" has no effect: that write is done by then)"},
        {"app write 1 x0", R"(1: "app write 1 x0" has no effect: x0 does it no times)"},
        {"repeat 0\nloop close\nend",
         R"(2: "loop close" is never played: it is inside a "repeat 0")"},
        {"wait 0", R"(1: "wait 0" has no effect: no time passes)"},
        {"loop write-flush 1\npeer read 0", R"(2: "peer read 0" has no effect: it reads no bytes)"},
        {"peer read all\nloop write-flush 1",
         R"(1: "peer read all" has no effect: nothing is written yet, and the peer reads only what is there)"},
        {"peer reset\npeer reset", R"(2: "peer reset" has no effect: the peer has reset already)"},
        {"loop user-bit 1 clear",
         R"(1: "loop user-bit 1 clear" has no effect: that bit is clear already; "set" makes the channel unwritable)"},
        {"loop write chunked 5 by 1",
         R"(1: "loop write chunked 5 by 1" can only fail: no handler reads its chunks; add the set-up line "handler chunked")"},
        {"loop drain",
         R"(1: "loop drain" has no effect: it needs the set-up line "handler queue")"},
        {"on idle close\nwait 1h",
         R"(1: "on idle close" never fires: it needs the set-up line "handler idle MS")"},
        {"handler idle 5\non idle close\nwait 4",
         R"(2: "on idle close" never fires: no later "wait" finds the channel idle for long enough)"},
        {"whenever read flush\npeer send 1",
         R"(1: "whenever read flush" never fires: no message is read after it; that takes "peer send N", and then "loop run" before any reset or close)"},
        {"on done m1 close\nloop write-flush 1 unheard",
         R"(1: "on done m1 close" never fires: m1 is "unheard", so it has no listener)"},
        {"loop auto-read on", R"(1: "loop auto-read on" has no effect: auto-read is on already)"},
        {"app await\napp flush",
         R"(2: "app flush" has no effect: that thread is still waiting for a "notify")"},
        {"channels 2\nloop c2 close\npeer c2 send 1\npeer all send 1\nloop select",
         R"(3: "peer c2 send 1" has no effect: the channel is closed by then)"},
        {"app write object 5",
         R"(1: "app write object 5" can only fail: no encoder turns the object into bytes; add the set-up line "handler encoder")"},
    };
    for (const auto& [text, warning] : cases) {
        EXPECT_EQ(warnings_for(text), warning);
    }
    for (const std::string step :
         {"loop flush", "loop close", "loop shutdown-output", "loop select", "app user-bit 1 set",
          "app watermarks 1 2", "socket limit 5", "peer reset"}) {
        EXPECT_EQ(warnings_for(step), "");
        EXPECT_THAT(
            warnings_for("loop close\n" + step),
            testing::StartsWith("2: \"" + step + "\" has no effect: the channel is closed"));
    }
}

TEST(IdleSteps, StepThatActsEvenOnceOrOnlyLooksForWorkGetsNone) {
    for (const char* text : {
             "on done m2 close\nloop write-flush 1 x2",
             "repeat 3\non done m1 flush\nloop write-flush 1\nend",
             "repeat 2\npeer read all\nloop write-flush 1\nend",
             "loop write 1\napp cancel m1\non done m1 flush\nloop run",
             "sndbuf 1\nloop write-flush 5\nloop cancel m1",
             "loop user-bit 1 set x2",
             "loop write 1 if unwritable",
             "channels 2\npeer c1 reset\npeer all reset",
             "loop run\nloop task\nloop select\nloop flush\nwait 5",
             "loop close\nloop write 1\napp flush\nloop ask\nloop run",
             "handler encoder\nloop write object 5",
         }) {
        EXPECT_EQ(warnings_for(text), "") << text;
    }
}

TEST(IdleSteps, AreBounded) {
    std::string text;
    for (int line = 0; line < 50; ++line) {
        text += "wait 0\n";
    }
    EXPECT_EQ(warnings_of(parse(text, "s")).size(), 21U);
}

TEST(IdleSteps, CanBeLeftOutOfRandomScenariosWithoutAChange) {
    std::size_t count = 0;
    for (unsigned seed = 1; seed <= 45; ++seed) {
        const Scenario scenario =
            parse(test::random_scenario(seed), "s", all_releases.at(seed % all_releases.size()));
        const std::string events = events_of(scenario);
        Warnings warnings;
        static_cast<void>(record(scenario, warnings));
        ASSERT_EQ(warnings, warnings_of(scenario));
        for (const auto& [line, warning] : warnings) {
            ASSERT_EQ(events_of(scenario, line), events) << "seed " << seed << ": " << say(warning);
            ++count;
        }
    }
    EXPECT_GT(count, 200U);
}

TEST(IdleSteps, CanBeLeftOutOfRandomServicesWithoutAChange) {
    std::size_t count = 0;
    for (unsigned seed = 1; seed <= 12; ++seed) {
        const Scenario scenario = parse(test::random_service(seed), "s");
        const std::string events = events_of(scenario);
        for (const auto& [line, warning] : warnings_of(scenario)) {
            ASSERT_EQ(events_of(scenario, line), events) << "seed " << seed << ": " << say(warning);
            ++count;
        }
    }
    EXPECT_GT(count, 40U);
}

TEST(IdleSteps, LessonsHaveNone) {
    std::size_t count = 0;
    for (const auto& file :
         std::filesystem::recursive_directory_iterator(HIGHWATER_SOURCE_DIR "/lessons")) {
        if (file.path().extension() == ".scenario") {
            EXPECT_EQ(warnings_for(read_text(file.path())), "") << file.path();
            ++count;
        }
    }
    EXPECT_GT(count, 30U);
}

}  // namespace
}  // namespace highwater::scenario
