#include "highwater/scenario/parser.hpp"

#include <gtest/gtest.h>

#include "core/scenario/reading.hpp"

namespace highwater::scenario {
namespace {

TEST(Parser, FilesAsPeopleTypeThemGiveTheCleanTranscript) {
    const std::string clean =
        transcript_of("sndbuf 65536\napp write composite 1024+1048576 void x2\nloop run\n");
    ASSERT_TRUE(clean.starts_with("app write composite 1024+1048576 void x2\n"));
    for (const char* typed : {
             "\xEF\xBB\xBFsndbuf 64k\r\napp write composite 1K+1MiB void x2\r\n\r\nloop run",
             "SNDBUF 64KiB\rApp Write Composite 1,024+1,048,576 VOID X2\rLoop Run\r",
             "\tsndbuf  65_536 # \xE6\xB0\xB4\xE4\xBD\x8D\n#\xFF\n app\twrite composite 1024 + 1m "
             "void x2#\nloop\xC2\xA0run  \n",
         }) {
        EXPECT_EQ(transcript_of(typed), clean) << typed;
    }
}

TEST(Parser, RepeatsAreUnrolledAndNest) {
    EXPECT_EQ(
        transcript_of(
            "repeat 2\nloop write 1\nrepeat 2\nwait 5\nend\nend\nrepeat 0\nloop close\nend\n"),
        transcript_of("loop write 1\nwait 5\nwait 5\nloop write 1\nwait 5\nwait 5\n"));
}

TEST(Parser, ReleaseGivenByTheCallerWins) {
    EXPECT_EQ(parse("", "s").release, &netty_4_1_48);
    EXPECT_EQ(parse("netty 4.2.7", "s").release, &netty_4_2_7);
    EXPECT_EQ(parse("netty 4.2.7", "s", &netty_4_0_29).release, &netty_4_0_29);
}

TEST(Parser, EachFaultGetsItsLineAndCause) {
    const std::initializer_list<std::pair<const char*, const char*>> faults = {
        {"\r\n# x\r\nloop wirte 5",
         R"(s:3: expected an action, but found "wirte"; did you mean "write"?)"},
        {"lopo flush",
         R"(s:1: expected a step or a set-up line, but found "lopo"; did you mean "loop"?)"},
        {"loop write 5 viod",
         R"(s:1: "viod" is one word too many after "loop write 5"; did you mean "void"?)"},
        {"peer read al",
         R"(s:1: expected a number of bytes or "all", but found "al"; did you mean "all"?)"},
        {"netty 4,1", R"(s:1: expected a Netty version, such as 4.1.118, but found "4,1")"},
        {"auto-close", R"(s:1: expected a switch after "auto-close"; the choices are on, off)"},
        {"flush", R"(s:1: "flush" needs a thread in front, as in "loop flush")"},
        {"app run", R"(s:1: "run" is a step of the event loop alone; write "loop run")"},
        {"spin 1,5",
         R"(s:1: expected the spin count (a whole number from 1 to 2147483647), but found "1,5")"},
        {"spin 0", R"(s:1: the spin count must be from 1 to 2147483647, and "0" is not)"},
        {"loop user-bit 32 set", R"(s:1: the user bit must be from 1 to 31, and "32" is not)"},
        {"loop cancel 1", R"(s:1: expected a message's name, such as m1, but found "1")"},
        {"watermarks 9 8",
         "s:1: the low mark, 9, is above the high mark, 8; the low one comes first"},
        {"spin 1\nspin 2", R"(s:2: "spin" was set on line 1 already)"},
        {"loop flush\nspin 2",
         R"(s:2: "spin" is a set-up line, and must come before the first step)"},
        {"repeat 2\nloop flush", R"(s:1: this "repeat" has no "end")"},
        {"end", R"(s:1: this "end" has no "repeat")"},
        {"loop flush \x1b[2j", R"(s:1: "\x1b[2j" is one word too many after "loop flush")"},
    };
    for (const auto& [text, message] : faults) {
        EXPECT_EQ(error_of(text), message);
    }
    EXPECT_EQ(error_of(std::string("\xFF\xFEl\0o\0", 6)),
              "s:1: the file is binary or UTF-16; save it as UTF-8 text");
}

TEST(Parser, RefusesWhatAReleaseLacks) {
    for (const std::string line : {"handler consolidate 2", "show pool", "on writable ask"}) {
        EXPECT_EQ(error_of(line), "no error");
        EXPECT_TRUE(
            error_of("\n" + line, &netty_4_0_29).ends_with("is not available with Netty 4.0.29"));
    }
}

TEST(Parser, NumberTooLargeToHoldIsOutOfRange) {
    EXPECT_EQ(
        error_of("loop write 99999999999999999999g"),
        R"(s:1: the message's size must be from 0 to 1073741824, and "99999999999999999999g" is not)");
}

}  // namespace
}  // namespace highwater::scenario
