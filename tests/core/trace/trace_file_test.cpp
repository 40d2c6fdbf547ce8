#include <gtest/gtest.h>

#include <algorithm>
#include <sstream>
#include <utility>

#include "highwater/scenario/limits.hpp"
#include "highwater/scenario/parser.hpp"
#include "highwater/scenario/play.hpp"
#include "highwater/trace/reading_limits.hpp"
#include "highwater/trace/schema.hpp"
#include "highwater/trace/snapshot.hpp"
#include "highwater/trace/trace_reader.hpp"
#include "highwater/trace/trace_writer.hpp"
#include "support/random_scenario.hpp"

namespace highwater::trace {
namespace {

const std::string header = R"({"format":"hwtrace","version":1})"
                           "\n";

std::string text_of(const Trace& trace) {
    std::ostringstream out;
    write_trace(out, trace);
    return out.str();
}

LoadedTrace read(const std::string& text) {
    std::istringstream in(text);
    return read_trace(in, "t");
}

std::string error_of(const std::string& text) {
    try {
        static_cast<void>(read(text));
    } catch (const InputError& error) {
        return error.what();
    }
    return "no error";
}

/// A file spells names out, so their ids are not kept. This gives an event those of `other`.
Event renumbered(Event event, const Tables& own, const Tables& other) {
    const auto id_there = [&](std::int64_t id) {
        return std::ranges::find(other.names, own.name(id)) - other.names.begin();
    };
    event.thread = static_cast<NameId>(id_there(event.thread));
    for (std::size_t index = 0; index < event.values.size(); ++index) {
        if (schema_of(event.kind).fields.at(index).type == FieldType::name) {
            event.values.at(index) = id_there(event.values.at(index));
        }
    }
    return event;
}

TEST(TraceFile, LoadsBackToTheSameSnapshots) {
    for (unsigned seed = 1; seed <= 12; ++seed) {
        const Release* release = all_releases.at(seed % all_releases.size());
        const Trace recorded =
            scenario::record(scenario::parse(test::random_scenario(seed), "s", release));
        const Trace loaded = read(text_of(recorded)).trace;
        ASSERT_EQ(loaded.events.size(), recorded.events.size());
        EXPECT_EQ(loaded.header.netty, release->name);
        EXPECT_EQ(loaded.tables.sites, recorded.tables.sites);

        Snapshot wanted;
        Snapshot actual;
        for (std::size_t index = 0; index < recorded.events.size(); ++index) {
            wanted.apply(recorded.events[index]);
            const Event event = renumbered(loaded.events[index], loaded.tables, recorded.tables);
            actual.apply(event);
            ASSERT_TRUE(event == recorded.events[index] && actual == wanted)
                << "seed " << seed << ", event " << index;
        }
        EXPECT_EQ(text_of(loaded), text_of(recorded));
    }
}

TEST(TraceFile, KeepsAwkwardTextAsText) {
    const std::string title = "a \"b\"\\ \x1b[31m %s\n\xC3\xA9";
    EXPECT_EQ(read(text_of({.header = {.title = title}})).trace.header.title, title);
    EXPECT_EQ(read(text_of({.header = {.title = "\xFF"}})).trace.header.title, "\xEF\xBF\xBD");
}

TEST(TraceFile, NeedsNoSourceLocationsAndSkipsUnknownKinds) {
    const LoadedTrace loaded = read(header +
                                    R"({"kind":"gc_pause","ms":4})"
                                    "\n" +
                                    R"({"kind":"marks_set","channel":1,"high":9,"extra":[]})");
    EXPECT_EQ(loaded.unknown_events, 1U);
    ASSERT_EQ(loaded.trace.events.size(), 1U);
    EXPECT_EQ(loaded.trace.events[0].values[1], 9);
    EXPECT_FALSE(loaded.cut_off);
}

TEST(TraceFile, HeaderSaysWhatWasRecordedAndByWhichClock) {
    for (const TimeKind time : {TimeKind::unstated, TimeKind::real, TimeKind::simulated}) {
        const Header written{.time = time, .recorded = {Aspect::counter, Aspect::promises}};
        const Header loaded = read(text_of({.header = written})).trace.header;
        EXPECT_EQ(loaded.time, time);
        EXPECT_EQ(loaded.recorded, written.recorded);
    }
    const std::string start = R"({"format":"hwtrace","version":2)";
    EXPECT_EQ(read(start + "}").trace.header.recorded, Aspects());
    EXPECT_EQ(read(start + R"(,"recorded":["gc","marks"]})").trace.header.recorded,
              Aspects{Aspect::marks});
    EXPECT_EQ(error_of(start + R"(,"recorded":[1]})"),
              R"(t:1: "recorded" must be a list of strings)");
    EXPECT_EQ(error_of(start + R"(,"time":"lunar"})"),
              R"(t:1: "time" must be a word such as "real")");
}

TEST(TraceFile, Version1HasRecordedWhatItCouldHold) {
    const Header loaded = read(R"({"format":"hwtrace","version":1,"time":5})").trace.header;
    EXPECT_EQ(loaded.recorded.others(), (Aspects{Aspect::holdings, Aspect::reads, Aspect::waits,
                                                 Aspect::timers, Aspect::promises}));
}

TEST(TraceFile, OpensAsWindowsSavesIt) {
    const LoadedTrace loaded = read(
        "\xEF\xBB\xBF"
        R"({"format":"hwtrace","version":1})"
        "\r\n\r\n"
        R"({"kind":"flush_called"})"
        "\r\n");
    EXPECT_EQ(loaded.trace.events.size(), 1U);
}

TEST(TraceFile, CutOffInsideALineOpensUpToTheCut) {
    const LoadedTrace loaded = read(header +
                                    R"({"kind":"flush_called"})"
                                    "\n" +
                                    R"({"kind":"clo)");
    EXPECT_TRUE(loaded.cut_off);
    EXPECT_EQ(loaded.trace.events.size(), 1U);
}

TEST(TraceFile, OpensWhereverItIsCut) {
    const std::string text = text_of(scenario::record(scenario::parse("", "\xC3\xA9")));
    const std::size_t header_size = text.find('\n');
    std::size_t events = 0;
    for (std::size_t size = 1; size < header_size; ++size) {
        EXPECT_TRUE(error_of(text.substr(0, size)).starts_with("t:1: the file ends inside"));
    }
    // A prime step reaches each part of some line.
    for (std::size_t size = header_size; size < text.size(); size += 7) {
        const LoadedTrace loaded = read(text.substr(0, size));
        EXPECT_EQ(loaded.cut_off, text[size] != '\n' && text[size - 1] != '\n');
        EXPECT_GE(loaded.trace.events.size(), std::exchange(events, loaded.trace.events.size()));
    }
    // Without its closing brace and newline, only the last event is lost.
    EXPECT_EQ(read(text.substr(0, text.size() - 2)).trace.events.size() + 1,
              read(text).trace.events.size());
}

TEST(TraceFile, HoldsTheLongestStepOfAScenario) {
    std::string step = "loop write composite 256k";
    for (std::size_t count = 1; count < scenario::limits::components; ++count) {
        step += "+256k";
    }
    EXPECT_EQ(error_of(text_of(scenario::record(scenario::parse(step + " x0", "s")))), "no error");
}

TEST(TraceFile, NamesTheLineAndCauseOfEachFault) {
    EXPECT_EQ(error_of(""), "t:1: the file is empty; a trace starts with a header line");
    EXPECT_TRUE(error_of("loop write 1\n").starts_with("t:1: this is not a trace"));
    EXPECT_EQ(error_of(R"({"format":"hwtrace","version":3})"),
              "t:1: the trace has format version 3, and this highwater reads up to 2");
    EXPECT_EQ(error_of(header + "{oops\n"), "t:2: the line is not a JSON object");
    EXPECT_EQ(error_of(header + "{}\n"), R"(t:2: "kind" is missing)");
    EXPECT_EQ(error_of(header + R"({"kind":"flush_called","site":1})"),
              R"(t:2: "site" is 1, which no earlier line defines)");
    EXPECT_EQ(error_of(header + R"({"kind":"frame","id":1,"function":"f","caller":1})"),
              R"(t:2: "caller" is 1, which no earlier line defines)");
    EXPECT_EQ(error_of(header + R"({"kind":"message_freed","form":"liquid"})"),
              R"(t:2: "form" must be a word such as "direct")");
    EXPECT_EQ(error_of(header + std::string(limits::line_bytes + 1, ' ') + "\n"),
              "t:2: the line is longer than 65536 bytes");
}

}  // namespace
}  // namespace highwater::trace
