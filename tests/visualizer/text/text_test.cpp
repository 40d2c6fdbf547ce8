#include <gmock/gmock.h>

#include <limits>
#include <set>

#include "highwater/trace/schema.hpp"
#include "visualizer/embedded/netty_names.hpp"
#include "visualizer/layout/code.hpp"
#include "visualizer/playback/cursor.hpp"
#include "visualizer/support/runs.hpp"
#include "visualizer/text/narration.hpp"
#include "visualizer/text/numbers.hpp"
#include "visualizer/text/screen_words.hpp"
#include "visualizer/text/terminal.hpp"

namespace highwater::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using enum trace::EventKind;

std::string narration(std::string_view scenario, trace::EventKind kind, int nth = 1) {
    playback::Cursor cursor(run_of(scenario));
    cursor.seek(position_of(cursor.run(), kind, nth));
    return cursor.narration();
}

TEST(Numbers, AreGroupedOrShortened) {
    EXPECT_EQ(text::grouped(999), "999");
    EXPECT_EQ(text::grouped(-100'000), "-100,000");
    EXPECT_EQ(text::grouped(std::numeric_limits<std::int64_t>::min()),
              "-9,223,372,036,854,775,808");
    EXPECT_EQ(text::compact(9'999), "9,999");
    EXPECT_EQ(text::compact(65'536), "65.5k");
    EXPECT_EQ(text::compact(999'999), "1M");
    EXPECT_EQ(text::compact(std::numeric_limits<std::int64_t>::max()), "9.22E");
    EXPECT_EQ(words::bytes(1), "1 byte");
}

TEST(Terminal, IsNeverSteeredByText) {
    EXPECT_EQ(text::printable("a\x1b[2J\xC2\x9B\ré\n"), "a?[2J??é\n");
    EXPECT_EQ(text::Terminal(true).styled(text::Style::bold, "\x1b"), "\x1b[1m?\x1b[0m");
    EXPECT_EQ(text::Terminal(false).styled(text::Style::bold, "x"), "x");
}

TEST(Narration, ShowsHowAChargeAddsUp) {
    constexpr std::string_view scenario = "watermarks 1000 2000\nloop write 1000 x3\nloop flush\n";
    EXPECT_EQ(narration(scenario, pending_changed, 1),
              "m1 now costs 1,000 + 96 bytes. Pending rises from 0 to 1,096.");
    EXPECT_THAT(narration(scenario, pending_changed, 2),
                HasSubstr("2,192, above the high mark of 2,000"));
    EXPECT_THAT(narration(scenario, pending_changed, 3),
                HasSubstr("already unwritable, so no event fires"));
    EXPECT_THAT(narration(scenario, pending_changed, 5),
                HasSubstr("1,096, which is not below the low mark of 1,000"));
    EXPECT_THAT(narration(scenario, pending_changed, 6), HasSubstr("to 0, below the low mark"));
}

TEST(Narration, TellsATasksChargeFromAnEntrys) {
    constexpr std::string_view scenario = "app write-flush 1000\nloop run\n";
    EXPECT_THAT(narration(scenario, pending_changed, 1),
                HasSubstr("The WriteTask of m1 now costs 1,000 + 32"));
    EXPECT_THAT(narration(scenario, pending_changed, 2),
                HasSubstr("The WriteTask of m1 gives back 1,032"));
}

TEST(Narration, SaysWhatTheKernelTook) {
    constexpr std::string_view scenario = "sndbuf 1500\nloop write 1000 x2\nloop flush\n";
    EXPECT_THAT(narration(scenario, socket_sent, 1),
                HasSubstr("2,000 bytes in 2 slices, and the kernel takes only 1,500"));
    EXPECT_THAT(narration(scenario, socket_sent, 2), HasSubstr("takes nothing"));
    EXPECT_THAT(narration(scenario, entry_progressed, 2),
                HasSubstr("m2 has sent 500 of its 1,000 bytes"));
}

TEST(Narration, CallsASocketFullOnlyWhenItIs) {
    EXPECT_THAT(narration("sndbuf 5\nloop write-flush 9", socket_sent, 2), HasSubstr("is full"));
    for (const std::string cause : {"socket limit 0", "sndbuf 0"}) {
        const std::string scenario = cause + "\nloop write-flush 9\nloop flush";
        EXPECT_THAT(narration(scenario, socket_sent), HasSubstr("takes nothing"));
        playback::Cursor cursor(run_of(scenario));
        for (std::size_t position = 1; position <= cursor.run().size(); ++position) {
            cursor.seek(position);
            EXPECT_THAT(cursor.narration(), Not(HasSubstr("full")));
        }
    }
}

TEST(Narration, GivesTheAnswerToAsk) {
    EXPECT_EQ(narration("loop write 1000\napp ask", distances_asked),
              "app asks: bytesBeforeUnwritable() is 64,440, and bytesBeforeWritable() is 0.");
    EXPECT_THAT(narration("watermarks 1k 2k\non unwritable ask\nloop write 3000", distances_asked),
                HasSubstr("is 0, and bytesBeforeWritable() is 2,072."));
    EXPECT_THAT(narration("loop close\nloop ask", distances_asked), HasSubstr("Long.MAX_VALUE"));
}

TEST(Narration, SaysWhyACancelIsRefused) {
    EXPECT_EQ(narration("sndbuf 1\nloop write-flush 9\nloop cancel m1", cancel_refused),
              "loop tries to cancel m1, and cannot: a flush has made its promise uncancellable.");
    EXPECT_THAT(narration("loop write-flush 9\nloop cancel m1", cancel_refused),
                HasSubstr("done already"));
}

TEST(Narration, FollowsTheRelease) {
    const std::string old = "netty 4.0.29\nwatermarks 10 20\n";
    EXPECT_THAT(narration("app write-flush 1", task_sized), HasSubstr("sign bit"));
    EXPECT_THAT(narration(old + "app write-flush 1", task_sized),
                AllOf(HasSubstr("WriteAndFlushTask"), Not(HasSubstr("sign bit"))));
    EXPECT_THAT(narration(old, marks_set), HasSubstr("at the high one"));
    EXPECT_THAT(narration(old + "loop write 10 x2\nloop flush", pending_changed, 3),
                HasSubstr("to 10, exactly the low mark"));
}

TEST(Narration, ChargesAClosedChannelNothing) {
    constexpr std::string_view scenario = "loop close\napp write 1000";
    EXPECT_THAT(narration(scenario, task_sized),
                AllOf(HasSubstr("nothing is charged"), Not(HasSubstr("1,032"))));
    EXPECT_THAT(narration(scenario, write_called), HasSubstr("it will fail"));
    const playback::SharedRun run = run_of(scenario);
    const trace::Snapshot end = run->timeline().snapshot_after(run->size());
    EXPECT_EQ(end.executors.begin()->second.queue.back().charge, 0);
}

TEST(Narration, NamesTheMissingEncoder) {
    EXPECT_THAT(narration("loop write object 5", promise_done), HasSubstr("no encoder"));
}

TEST(Narration, NamesAUserBit) {
    EXPECT_THAT(narration("loop user-bit 7 set\n", unwritable_changed),
                HasSubstr("User bit 7 is set"));
}

TEST(Narration, EveryKindHasItsOwnWords) {
    const trace::Trace blank;
    const text::Names names(blank);
    std::set<std::string> sentences;
    for (const trace::KindSchema& schema : trace::all_kinds()) {
        const trace::Event event{.subject = 1, .message = 1, .kind = schema.kind};
        EXPECT_TRUE(sentences.insert(text::narrate(event, {}, names)).second) << schema.name;
        const text::Brief brief = text::brief(event, names);
        EXPECT_NE(brief.words + brief.figure, "") << schema.name;
    }
}

TEST(Narration, StaysOneHarmlessLineWhateverTheTraceHolds) {
    playback::Cursor cursor(nonsense_run(1));
    for (std::size_t position = 0; position <= cursor.run().size(); ++position) {
        cursor.seek(position);
        EXPECT_EQ(cursor.narration().find_first_of("\x1b\n"), std::string::npos);
        EXPECT_LT(cursor.narration().size(), 1000U);
    }
}

TEST(NettyNames, ComeFromThePortsComments) {
    EXPECT_EQ(embedded::netty_name_of("ChannelOutboundBuffer::add_flush"),
              "ChannelOutboundBuffer.addFlush");
    EXPECT_EQ(embedded::netty_name_of("Transport::close"), "AbstractUnsafe.close");
    EXPECT_EQ(embedded::netty_name_of("main"), "");
}

TEST(Code, IsColoured) {
    using enum layout::Syntax;
    using layout::Token;
    EXPECT_THAT(
        layout::lay_out_code("return f(\"//\", 1);  // if\r\n", "cpp", 100).at(0).tokens,
        ElementsAre(Token{plain, ""}, Token{keyword, "return"}, Token{plain, " "}, Token{call, "f"},
                    Token{plain, "("}, Token{literal, "\"//\""}, Token{plain, ", "},
                    Token{literal, "1"}, Token{plain, ");  "}, Token{comment, "// if"}));
}

TEST(Code, ALongNameBreaksBetweenItsParts) {
    const auto rows = layout::lay_out_code("void OutboundBuffer::increment_pending();", "cpp", 30);
    ASSERT_EQ(rows.size(), 2U);
    EXPECT_EQ(rows[1].tokens.at(1).text, "increment_pending");
}

TEST(Code, WrapsWithoutLosingALetter) {
    const std::string line = "increment_pending_outbound_bytes(entry->pending_size, Notify::now);";
    std::string rejoined;
    for (const layout::CodeRow& row : layout::lay_out_code("\n" + line, "cpp", 24)) {
        std::string text;
        for (const layout::Token& token : row.tokens) {
            text += token.text;
        }
        EXPECT_LE(text.size(), 24U);
        EXPECT_EQ(row.line, text.empty() ? 1U : 2U);
        rejoined += text.substr(row.continues ? 3 : 0);
    }
    EXPECT_EQ(rejoined, line);
}

}  // namespace
}  // namespace highwater::test
