// A spelling whose meaning is plain gives the very transcript of the clean one.
#include <gmock/gmock.h>

#include "core/scenario/reading.hpp"

namespace highwater::scenario {
namespace {

using Spellings = std::initializer_list<const char*>;

/// The lines around it make each setting, and each step, show in the transcript.
std::string in_a_run(const std::string& line, bool is_set_up) {
    const std::string before = "handler encoder\nloop write-flush 70000\n";
    const std::string after = "\napp write-flush 100\nloop run\npeer reset\nloop flush\nloop run\n";
    return is_set_up ? line + "\n" + before + after : before + line + after;
}

void expect_same(const std::string& clean, Spellings spellings, bool is_set_up = false) {
    const std::string wanted = transcript_of(in_a_run(clean, is_set_up));
    ASSERT_NE(wanted, transcript_of(in_a_run("", is_set_up))) << clean;
    for (const char* typed : spellings) {
        const std::string text = in_a_run(typed, is_set_up);
        ASSERT_EQ(error_of(text), "no error") << typed;
        EXPECT_EQ(transcript_of(text), wanted) << typed;
    }
}

void expect_same_set_up(const std::string& clean, Spellings spellings) {
    expect_same(clean, spellings, /*is_set_up=*/true);
}

TEST(Spelling, GuardsChannelsAndReads) {
    expect_same(
        "app write 5 unheard x3 if writable",
        {"app write 5 x3 if writable unheard", "app write(5) if (ch.isWritable()) x3 no listener",
         "APP WRITE 5 UNHEARD 3 times IF WRITEABLE"});
    expect_same("app flush x2 while unwritable",
                {"app flush x2 while (!isWritable())", "app flush while not writable 2x"});
    expect_same("loop c1 flush", {"loop C1 flush", "loop channel 1 flush", "loop ch1.flush()"});
    expect_same("whenever all read write-flush it",
                {"every time all channels read: writeAndFlush(it)",
                 "whenever all channelRead -> write-flush it"});
    expect_same("on read-complete flush",
                {"when channelReadComplete: flush", "on read complete flush"});
    expect_same("loop auto-read off",
                {"loop ctx.channel().config().setAutoRead(false);", "loop autoRead no"});
    expect_same("peer send 1024 x2", {"peer sends 1k 2 times", "peer writes 1 KB ×2"});
    expect_same("loop block 1500", {"loop blocks 1.5s", "loop block for 1500 ms"});
    expect_same("loop write chunked 65536 by 8192",
                {"loop write chunked 64k", "loop write 64k chunked", "loop write ChunkedFile(64k)",
                 "loop write chunked 64k in chunks of 8k"});
}

TEST(Spelling, HandlersAndBounds) {
    expect_same_set_up("handler shape 1024",
                       {"handler shape 1k/s", "handler traffic shaping 1 KB/sec",
                        "addLast(new ChannelTrafficShapingHandler(1024));"});
    expect_same_set_up("handler queue on executor2", {"handler PendingWriteQueue on executor 2"});
    expect_same_set_up("memory 65536", {"MaxDirectMemorySize=64k", "memory limit: 64 KiB"});
    expect_same_set_up("channels 2", {"connections = 2"});
    EXPECT_EQ(parse("handler new WriteTimeoutHandler(30s)", "s").handlers.at(0).threshold, 30'000);
    EXPECT_EQ(parse("maxPendingTasks = 16", "s").max_tasks, 16);
    EXPECT_EQ(parse("listener option WRITE_BUFFER_WATER_MARK 1k, 2k", "s").listener_marks,
              (WaterMarks{1024, 2048}));
}

TEST(Spelling, NettysNamesForActions) {
    expect_same("loop write-flush 5",
                {"loop writeAndFlush 5", "loop write_and_flush 5", "loop write and flush 5",
                 "loop write_flush 5", "loop writeFlush 5", "loop writeAndFlush(5);",
                 "loop ctx.writeAndFlush(5);", "loop: ctx.channel().writeAndFlush( 5 )",
                 "eventLoop channel.writeAndFlush(5)", "event loop write+flush 5"});
    expect_same("app shutdown-output", {"app shutdownOutput()", "app shutdown output"});
    expect_same("loop ask", {"loop bytesBeforeUnwritable()", "loop ch.bytesBeforeWritable"});
    expect_same("loop user-bit 2 set",
                {"loop userBit 2 set", "loop setUserDefinedWritability(2, false)"});
    expect_same("loop user-bit 2 clear", {"loop setUserDefinedWritability(2, true)"});
    expect_same("loop watermarks 8192 32768",
                {"loop setWriteBufferWaterMark(8 * 1024, 32 * 1024)"});
    expect_same("loop cancel m1", {"loop cancel(m1)", "loop cancel message 1", "loop cancel M1"});
}

TEST(Spelling, NettysNamesForSettings) {
    expect_same_set_up("sndbuf 4096", {"SO_SNDBUF=4096", "sndbuf: 4k", "sendBufferSize 4 KB",
                                       "option(ChannelOption.SO_SNDBUF, 4096);", "set sndbuf 4k",
                                       "sndbuf 4×1024", "sndbuf 4 x 1024"});
    expect_same_set_up("spin 1", {"writeSpinCount 1", "WRITE_SPIN_COUNT = 1", "spins 1"});
    expect_same_set_up("auto-close off", {"autoClose false", "AUTO_CLOSE=false", "auto close no"});
    expect_same_set_up("handler consolidate 2", {"addLast(new FlushConsolidationHandler(2));"});
    expect_same_set_up("netty 4.0.29",
                       {"netty 4.0.29.Final", "Netty v4.0.29", "netty 4.0", "netty-4.0.29.Final",
                        "netty 4.0.x", "netty.version=4.0.29"});
    expect_same_set_up("watermarks 81920 98304",
                       {"watermarks 80k, 96k", "watermarks 80k,96k", "watermarks 81920,98304",
                        "water marks 81,920, 98,304", "WRITE_BUFFER_WATER_MARK 80KB 96KB",
                        "watermarks low=80k high=96k", "watermarks 80 k 96 k"});
}

TEST(Spelling, Sizes) {
    expect_same("loop write 65536",
                {"loop write 64KB", "loop write 64 kB", "loop write 64 KiB", "loop write 64*1024",
                 "loop write 64 * 1024L", "loop write 1<<16", "loop write 0x10000",
                 "loop write 0.0625m", "loop write 65536 bytes", "loop write 65,536B",
                 "loop write (2 * 32k)", "loop write 64 kilobytes"});
    expect_same("loop write 1572864",
                {"loop write 1.5m", "loop write 1.5 MB", "loop write 1.5*1m"});
    expect_same("socket limit 1048576", {"socket limit 1MB"});
    expect_same("socket limit none", {"socket limit unlimited"});
}

TEST(Spelling, Messages) {
    expect_same("loop write 1000", {"loop write direct 1000", "loop write 1000 bytes direct",
                                    "loop write directBuffer(1000)"});
    expect_same("loop write heap 9 void",
                {"loop write 9 heap void", "loop write(heapBuffer(9), ctx.voidPromise())"});
    expect_same("loop write file 9", {"loop write FileRegion 9"});
    expect_same("loop write bad-object", {"loop write badObject"});
    expect_same("loop write composite 1024+6", {"loop write CompositeByteBuf 1 KB + 2*3"});
}

TEST(Spelling, Counts) {
    expect_same(
        "loop write 1000 x3",
        {"loop write 1000x3", "loop write 1000 x 3", "loop write 1000 ×3", "loop write 1000×3",
         "loop write 1000 3 times", "loop write 1000 3x", "loop write 1000 bytes, 3 times"});
    expect_same("loop write 1024 x1025", {"loop write 1kx1025"});
    expect_same("loop write 5 void x3", {"loop write 5 x3 void"});
    expect_same("loop flush x3", {"loop flush x 3", "loop flush() 3 times"});
    expect_same("peer read 300", {"peer read 100 x3", "peer reads 100 bytes 3 times"});
    expect_same("peer read all", {"peer read all x3", "peer.read(all)"});
}

TEST(Spelling, Durations) {
    expect_same("wait 100", {"wait 100ms", "wait 100 ms", "wait 0.1s", "sleep 100 millis",
                             "Thread.sleep(100);", "wait 50ms x2"});
    expect_same("wait 1000", {"wait 1s", "wait for 1 second"});
    expect_same("wait 90000", {"wait 1.5min", "wait 90 * 1000"});
}

TEST(Spelling, Triggers) {
    expect_same("on done m2 flush",
                {"on done m2: flush", "on done m2 loop flush", "on m2 done -> flush()",
                 "when operationComplete(m2), ctx.flush();"});
    expect_same("on unwritable close", {"on not writable close", "on !writable: close"});
}

TEST(Spelling, Blocks) {
    expect_same(
        "repeat 3\nloop write 1\nloop flush\nend",
        {"repeat 3 times\nloop write 1\nloop flush\nend repeat",
         "repeat x3:\nloop write 1\nloop flush\nend;", "repeat 3x\nloop write 1; loop flush\nend",
         "repeat (3) {\nloop write 1;\nloop flush;\n}", "repeat 3\n{\nloop write 1\nloop flush\n}",
         "repeat 3 { loop write 1; loop flush }"});
}

TEST(Spelling, CommentsAndPunctuation) {
    expect_same("loop flush", {"loop flush // now; loop close", "// loop close\nloop flush;",
                               "/* loop close\n * # still\n */ loop flush /* now */",
                               "# /* opens nothing\nloop flush", "loop flush;;"});
}

TEST(Spelling, LettersOfOtherKeyboardsAndOfWebPages) {
    expect_same(
        "loop write-flush 1000 x3",
        {"ｌｏｏｐ\u3000ｗｒｉｔｅ－ｆｌｕｓｈ\u3000１，０００\u3000ｘ３；＃ 注释",
         "loop write\u2011flush\u200B 1000\u202Fx3", "\uFEFFloop write\u2013flush（1000）✕3"});
}

TEST(Spelling, ThreadsKeepTheirNames) {
    std::string named =
        transcript_of("show pool\nworker write 1\nloop run\nmain write 1\nWorker-2 flush");
    for (const auto& [name, clean] : {std::pair<std::string, std::string>{"worker2", "app3"},
                                      {"worker", "app"},
                                      {"main", "app2"}}) {
        ASSERT_THAT(named, testing::HasSubstr(name + " "));
        named.replace(named.find(name), name.size(), clean);
    }
    EXPECT_EQ(named, transcript_of("show pool\napp write 1\nloop run\napp2 write 1\napp3 flush"));
}

TEST(Spelling, OddFormsOfTheFirstReleaseKeepTheirMeaning) {
    for (const auto& [typed, clean] :
         {std::pair{"app01 write 3 x1000", "app1 write 3 x1000"},
          {"app1k cancel m1k x1", "app1024 cancel m1024 x1"},
          {"loop write 010 x1k", "loop write 10 x1024"},
          {"loop write 0 x5", "loop write 0 x5"},
          {"loop write composite 100,200", "loop write composite 100200"},
          {"loop watermarks 1 2 x2b", "loop watermarks 1 2 x2"},
          {"wait 1__0", "wait 10"}}) {
        EXPECT_EQ(parse(typed, "s").steps.at(0).text, clean);
    }
}

}  // namespace
}  // namespace highwater::scenario
