// What is not plain gets its cause, and all of a file's errors come at once.
#include <gmock/gmock.h>

#include "core/scenario/reading.hpp"

namespace highwater::scenario {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

void expect_causes(std::initializer_list<std::pair<const char*, const char*>> causes) {
    for (const auto& [text, cause] : causes) {
        EXPECT_THAT(error_of(text), HasSubstr(cause)) << text;
    }
}

std::vector<std::size_t> wrong_lines(const std::string& text) {
    std::vector<std::size_t> lines;
    try {
        static_cast<void>(parse(text, "s"));
    } catch (const InputError& error) {
        for (const LineNote& fault : error.faults()) {
            lines.push_back(fault.line);
        }
        EXPECT_EQ(error.line(), lines.at(0));
    }
    return lines;
}

TEST(Errors, WhatIsAmbiguousIsNotGuessed) {
    EXPECT_EQ(error_of("app write 3 x 1000"),
              R"(s:1: "3 x 1000" can be read in two ways; write "1000 x3" for 3 messages of 1000 )"
              R"(bytes, or "3 x1000" for 1000 messages of 3 bytes)");
    expect_causes({
        {"app write 3x1000", "two ways"},
        {"app write 3x 1000", "two ways"},
        {"app write 3 × 1000", "two ways"},
        {"app write 3 times 1000", "two ways"},
        {"app write 2000 x 1k", "two ways"},
        {"app write 1.000", "could group digits or start a fraction"},
        {"app write 1,5k", R"(but found "1,5k")"},
        {"app write 0.1k", R"("0.1k" lies between 102 and 103)"},
        {"app write 10+20", R"(write "composite" in front)"},
        {"app write composite 10 20", "plus signs"},
        {"app write 1 000", "one word too many"},
        {"app write 2*(3+4)", "but found"},
        {"app write (1k)*3", R"(as in "x2")"},
        {"app write -5", R"(but found "-5")"},
        {"sndbuf 64kbit", "the units k, m and g"},
        {"wait 1m", "the units ms, s, min and h"},
        {"wait .5s", R"(but found ".5s")"},
        {"watermarks 100,200", "put a space after it"},
        {"loop user-bit 1 true", R"("set" to make the channel unwritable)"},
        {"netty latest", "a Netty version, such as 4.1.118"},
        {"netty 41.100", "a Netty version, such as 4.1.118"},
        {"netty 4.1.1oo", "a Netty version, such as 4.1.118"},
        {"netty 4.1.99999999999999999999", "a Netty version, such as 4.1.118"},
    });
}

TEST(Errors, NumbersPastAnyLimitAreOutOfRange) {
    for (const char* text : {"sndbuf 1<<64", "sndbuf 4g*4g*4g", "sndbuf 0xFFFFFFFFFFFFFFFFF",
                             "wait 25h", "wait 1h x25", "peer read 1<<62 x4"}) {
        EXPECT_THAT(error_of(text), HasSubstr("must be from 0 to")) << text;
    }
}

TEST(Errors, WordsOfAnotherLanguageGetAdvice) {
    expect_causes({
        {"peer stall", "stalls by default"},
        {"peer stops reading", "stalls by default"},
        {"peer close", R"("peer reset")"},
        {"server", R"("peer" is its other end)"},
        {"client read 5", R"("peer" is its other end)"},
        {"expect pending 0", "its transcript has the state"},
        {"server write 5", R"("server" is not a thread)"},
        {"ctx.writeAndFlush(5);", R"(as in "loop write-flush")"},
        {"app ctx.write(msg)", "given by its size alone"},
        {"app write 3 messages of 100", R"(as in "write 100 x3")"},
        {"peer read 10 KB/s", R"("10 KB/s" is a rate)"},
        {"wait 5 us", "the units ms, s, min and h"},
        {"app send 5", R"("write-flush" also sends it)"},
        {"app sleep 5", "with nothing in front"},
        {"app write 5 flush", "a step of its own"},
        {"app writeAndFlush(5).sync();", "blocks"},
        {"loop 3 times", R"("repeat N")"},
        {"on channelWritabilityChanged flush", "which state"},
        {"WRITE_BUFFER_HIGH_WATER_MARK 64k", "both marks"},
    });
}

TEST(Errors, WordInTheWrongPlaceIsToldItsRightOne) {
    expect_causes({
        {"app write 5 while writable", R"("write 1000 x100 while writable")"},
        {"app if writable write 5", "a guard follows its action"},
        {"if (ch.isWritable()) write 5", "a guard follows its action"},
        {"app write 5 if c2 writable", "its action's channel"},
        {"app write 5 if writeble", R"(did you mean "writable"?)"},
        {"app write 5 void unheard", "one word too many"},
        {"c2 write 5", R"("loop c2 flush")"},
        {"loop broadcast 5", R"("loop all write-flush 100")"},
        {"loop all run", "serve all channels"},
        {"loop task if writable", "serve all channels"},
        {"loop write it", R"("whenever read write-flush it")"},
        {"on writable write it", R"("whenever read write-flush it")"},
        {"whenever read relay c2", R"("whenever c1 read c2 write-flush it")"},
        {"whenever done m1 flush", "done only once"},
        {"on c1 done m1 flush", R"("done" takes none)"},
        {"whenver read flush", R"(did you mean "whenever"?)"},
        {"app auto-read off", R"("loop auto-read")"},
        {"app block 5s", R"("wait" lets time pass)"},
        {"on read await", R"("loop block 5s")"},
        {"idle 5s", R"(write "handler" in front)"},
        {"handler chunkd", R"(did you mean "chunked"?)"},
        {"handler queue on loop", R"(expected "executor")"},
        {"handler new WriteTimeoutHandler(30)", R"(write "30s" or "30ms")"},
        {"handler idle 0", "must be from 1 to"},
        {"peer send 0", "must be from 1 to"},
        {"peer send 3 x 1000", "two ways"},
        {"loop write chunked 5 by 0", "must be from 1 to"},
    });
}

TEST(Errors, WhatTheSetUpOrTheReleaseLacksIsNamed) {
    expect_causes({
        {"loop c2 flush", R"(s:1: there is no c2; the set-up line "channels 2")"},
        {"channels 2\npeer c3 reset", "s:2: there is no c3"},
        {"channels 2\non c3 read c1 flush", "s:2: there is no c3"},
        {"handler queue on executor\nexecutor2 run", R"(s:2: no handler runs on "executor2")"},
        {"handler encoder\nhandler chunked\nnetty 4.0.29", R"(s:2: "handler chunked" is not)"},
        {"netty 4.0.29\nhandler encoder on executor", R"(s:2: "on executor" is not)"},
    });
    EXPECT_THAT(wrong_lines("chanels 2\nloop c2 flush"), ElementsAre(1));
    EXPECT_THAT(wrong_lines("handler qeue on executor\nexecutor run"), ElementsAre(1));
}

TEST(Errors, OnlyANearWordIsSuggested) {
    for (const char* text : {"server", "expect 5", "send", "open", "stop", "loop fetch",
                             "peer stall", "reset", "report", "loop write buffer 5"}) {
        EXPECT_THAT(error_of(text), Not(HasSubstr("did you mean"))) << text;
    }
    expect_causes({{"app writeAndFlsh 5", R"(did you mean "write-flush"?)"},
                   {"lop write 5", R"(did you mean "loop"?)"},
                   {"loop shutdown", R"(did you mean "shutdown-output"?)"},
                   {"watermakrs 1 2", R"(did you mean "watermarks"?)"}});
}

TEST(Errors, InputIsQuotedAsItWasTyped) {
    expect_causes({
        {"loop FooBar", R"(found "FooBar")"},
        {"LOOP Flush Twice", R"("Twice" is one word too many after "LOOP Flush")"},
        {"loop 写入 5", R"(found "写入")"},
        {"loop écrire", R"(found "écrire")"},
        {"l\u043Eop flush", "is U+043E and not a Latin letter"},
        {"loop a\xE2\x80\xAEz\xE2\x80\xAC", R"(found "a\u202ez\u202c")"},
        {"loop \xC2\x9B[2J", R"(found "\u009b[2J")"},
        {"loop \xD0\xB4\xB4", R"(\xb4")"},
    });
}

TEST(Errors, AllComeAtOnceInOrder) {
    EXPECT_EQ(error_of("netty 4.0.29\nloop ask\nrepeat 2\nloop wirte 1\nloop flush"),
              "s:2: \"ask\" is not available with Netty 4.0.29\n"
              "s:3: this \"repeat\" has no \"end\"\n"
              "s:4: expected an action, but found \"wirte\"; did you mean \"write\"?");
    EXPECT_THAT(wrong_lines("spin 0\n" + std::string(70'000, 'a') + "\nend\n/*\nloop"),
                ElementsAre(1, 2, 3, 4));
}

TEST(Errors, NoneFollowsFromAnother) {
    for (const char* text :
         {"repaet 2\nloop flush\nend", "repeat many\nloop flush\nend",
          "for (int i = 0; i < 3; i++) {\nloop flush\n}", "loop 3\nloop flush\nend",
          "sndbfu 1\nspin 2\nloop flush", "handler gzip\nhandler encoder", "netty 9\nloop ask"}) {
        EXPECT_THAT(wrong_lines(text), ElementsAre(1)) << text;
    }
    EXPECT_THAT(wrong_lines("repeat 2\nloop flush\nedn"), ElementsAre(3));
    EXPECT_THAT(wrong_lines("repeat 2\nloop flush\nend of it"), ElementsAre(3));
    EXPECT_THAT(wrong_lines("repeat 200000\nwait 1\nwait 1\nend\nwait 1\nwait 1"), ElementsAre(1));
}

TEST(Errors, AreBounded) {
    std::string text;
    for (int line = 0; line < 500; ++line) {
        text += "loop wirte\n";
    }
    EXPECT_EQ(wrong_lines(text).size(), 21U);
    EXPECT_THAT(error_of(text),
                testing::EndsWith("s:21: this line is wrong too, but only 20 errors are listed"));
}

}  // namespace
}  // namespace highwater::scenario
