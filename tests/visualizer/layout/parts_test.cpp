#include <fmt/core.h>
#include <gmock/gmock.h>

#include <sstream>

#include "highwater/trace/trace_reader.hpp"
#include "lessons/programs/programs.hpp"
#include "support/random_scenario.hpp"
#include "visualizer/course/moment.hpp"
#include "visualizer/layout/axis.hpp"
#include "visualizer/layout/scenes.hpp"
#include "visualizer/support/reading.hpp"
#include "visualizer/support/runs.hpp"
#include "visualizer/support/sitting.hpp"

namespace highwater::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::IsSupersetOf;
using testing::Not;
using text::Part;

class Parts : public testing::Test {
protected:
    Parts() { gui_.set_scale(1); }

    layout::Scene scene_of(const playback::Cursor& cursor, const text::Parts& parts,
                           layout::Rect area = {0, 0, 1000, 700}) {
        if (!digest_ || digest_->run() != cursor.shared_run()) {
            digest_ = std::make_shared<layout::Digest>(cursor.shared_run());
        }
        return layout::lay_out_stage({cursor, 1, 0, layout::palette_of({}), gui_.fonts(),
                                      layout::yardstick_for({&cursor, 1}, 1), parts, digest_},
                                     area);
    }

    static layout::Rect least_area(const text::Parts& parts, const playback::Run& run,
                                   float width) {
        return {0, 0, width, layout::least_height_of(parts, run, width)};
    }

    /// In the least room, or with some to spare; each call takes the next.
    std::vector<std::string> flaws(const playback::Cursor& cursor, const text::Parts& parts) {
        constexpr std::array widths{layout::narrowest_parts, layout::smallest_stage.x, 1000.F};
        layout::Rect area = least_area(parts, cursor.run(), widths.at(calls_++ % widths.size()));
        area.h += area.w > 900 ? 240 : 0;
        std::vector<widgets::DrawnText> texts;
        gui_.frame({.pixels = {area.w, area.h}, .log = &texts}, {},
                   [&](widgets::Ui& ui) { ui.draw(scene_of(cursor, parts, area).shapes); });
        std::vector<std::string> found = flaws_in(texts, area);
        if (!found.empty()) {
            found.push_back(fmt::format("at a width of {}", area.w));
        }
        return found;
    }

    static playback::Cursor program_at(const std::string& program, std::string_view moment) {
        const auto run = playback::share(lessons::record_program(program).value());
        return at(run, course::locate(moment, run->trace()));
    }

    static playback::Cursor end_of(const playback::SharedRun& run) { return at(run, run->size()); }

    static playback::SharedRun trace_of(const std::string& events) {
        std::istringstream file(R"({"format":"hwtrace","version":2})"
                                "\n" +
                                events);
        return playback::share(trace::read_trace(file, "test").trace);
    }

    static std::string all_labels(const layout::Scene& scene) {
        std::string labels;
        for (const layout::Shape& shape : scene.shapes) {
            labels += shape.text.empty() ? "" : "|" + shape.text;
        }
        return labels + "|";
    }

    /// Of all but the frame.
    static float filled_length(const layout::Scene& scene, std::string_view bar) {
        float length = 0;
        for (const layout::Shape& shape : scene.shapes) {
            length += shape.identity.thing == bar && shape.identity.ordinal > 0 ? shape.rect.w : 0;
        }
        return length;
    }

    static text::Parts every_part() {
        text::Parts parts;
        for (const text::PartName& name : text::part_names) {
            parts.insert(name.part);
        }
        return parts;
    }

private:
    widgets::Gui gui_;
    std::shared_ptr<const layout::Digest> digest_;
    std::size_t calls_ = 0;
};

TEST_F(Parts, NothingOverlapsOrIsCutWhileAnyPagePlays) {
    for_each_page([&](const course::Lesson& lesson, std::size_t index) {
        const course::Stage& stage = lesson.chapter.pages[index].stage;
        ASSERT_THAT(stage.parts, Not(IsEmpty()));
        for (const std::string& name : {stage.run, stage.beside}) {
            if (name.empty() || stage.from == stage.to) {
                continue;
            }
            playback::Cursor cursor(playback::share(course::record_run(lesson, name)));
            const std::size_t from = course::locate(stage.from, cursor.run().trace());
            const std::size_t to = course::locate(stage.to, cursor.run().trace());
            for (std::size_t step = 0; step < 18; ++step) {
                cursor.seek(std::min(from + (to - from) * step / 15, to));
                ASSERT_THAT(flaws(cursor, stage.parts), IsEmpty())
                    << name << ", event " << cursor.position();
            }
        }
    });
}

TEST_F(Parts, NothingOverlapsOrIsCutInARandomRun) {
    for (unsigned seed = 1; seed < 5; ++seed) {
        playback::Cursor cursor(run_of(random_scenario(seed)));
        for (std::size_t position = cursor.run().opening();
             position <= std::min<std::size_t>(cursor.run().size(), 400); position += 7) {
            cursor.seek(position);
            ASSERT_THAT(flaws(cursor, every_part()), IsEmpty())
                << "seed " << seed << ", event " << position;
        }
    }
}

TEST_F(Parts, AnyTraceGivesABoundedPicture) {
    for (unsigned seed = 0; seed < 4; ++seed) {
        playback::Cursor cursor(nonsense_run(seed));
        const layout::Rect area = least_area(every_part(), cursor.run(), layout::narrowest_parts);
        for (std::size_t position = 0; position <= cursor.run().size(); position += 3) {
            cursor.seek(position);
            for (const layout::Shape& shape : scene_of(cursor, every_part(), area).shapes) {
                ASSERT_TRUE(area.inset(-20, -20).contains(shape.rect.corner()))
                    << shape.identity.thing << ", seed " << seed << ", event " << position;
            }
        }
    }
}

TEST_F(Parts, TheNamedPartsGetAllTheRoom) {
    const layout::Scene scene =
        scene_of(end_of(run_of("loop write 10\n")), {Part::threads, Part::list});
    ASSERT_EQ(scene.regions.size(), 2U);
    EXPECT_EQ(scene.regions[0].rect.corner(), (layout::Point{0, 0}));
    EXPECT_EQ(scene.regions[1].rect.far_corner(), (layout::Point{1000, 700}));
    EXPECT_THAT(all_labels(scene), Not(HasSubstr("PENDING")));
}

TEST_F(Parts, WhatIsHeldAndWhatIsCountedShareOneScale) {
    const layout::Scene scene =
        scene_of(program_at("blind_sender", "step 1 task_queued message=m52"), {Part::bytes},
                 {0, 0, 2000, 700});
    EXPECT_THAT(labels_of(scene, "pending"), Contains("2,080"));
    EXPECT_THAT(labels_of(scene, "held"), Contains("520,000"));
    EXPECT_THAT(labels_of(scene, "place"), IsSupersetOf({"52 messages", "520,000 B"}));
    EXPECT_NEAR(filled_length(scene, "held bar") / filled_length(scene, "counted bar"),
                520'000 / 2'080.0, 1);
}

TEST_F(Parts, BytesInsideAHandlerAreShownThere) {
    const layout::Scene scene =
        scene_of(program_at("weighed_invoices", "end"), {Part::pipeline, Part::bytes});
    EXPECT_THAT(all_labels(scene), HasSubstr("|inside handlers|100 messages|990,000 B|"));
    EXPECT_THAT(labels_of(scene, "pending"), Contains("0"));
}

TEST_F(Parts, AProxyShowsBothChannelsAndWhyOneIsPaused) {
    const layout::Scene paused = scene_of(program_at("pausing_proxy", "step 1"), {Part::channels});
    EXPECT_THAT(labels_of(paused, "channel"), ElementsAre("from the origin", "to the client"));
    EXPECT_THAT(labels_of(paused, "reading"), ElementsAre("reading paused"));
    EXPECT_THAT(labels_of(paused, "receive buffer"), Contains("full, 4,096 B"));
    EXPECT_THAT(labels_of(paused, "held back"), Contains("194,560 B"));
    EXPECT_THAT(
        labels_of(paused, "back-pressure"),
        ElementsAre("“to the client” is unwritable, so “from the origin” has auto-read off"));

    const layout::Scene greedy = scene_of(program_at("greedy_proxy", "step 1"), {Part::channels});
    EXPECT_THAT(labels_of(greedy, "back-pressure"),
                ElementsAre(HasSubstr("but “from the origin” is still read")));
}

TEST_F(Parts, AListenerStandsAsideWithItsMarksAndIsNotCalledWritable) {
    const layout::Scene scene = scene_of(program_at("default_marks", "step 1"), {Part::channels});
    EXPECT_THAT(labels_of(scene, "channel"),
                ElementsAre("listener", "from the origin", "to the client"));
    EXPECT_THAT(labels_of(scene, "reading"), ElementsAre("listening", "reading paused"));
    EXPECT_THAT(labels_of(scene, "channel's pending"),
                testing::IsSupersetOf({"high mark 2,048", "high mark 65,536"}));
    EXPECT_THAT(labels_of(scene, "back-pressure"), ElementsAre(HasSubstr("has auto-read off")));
}

TEST_F(Parts, ManyChannelsAreRankedByWhatTheyHold) {
    std::string events;
    for (int channel = 1; channel <= 500; ++channel) {
        events += fmt::format(
            R"({{"kind":"channel_opened","channel":{0}}}
{{"kind":"channel_named","channel":{0},"remote":"peer:{0}"}}
{{"kind":"entry_created","channel":{0},"subject":{0},"form":"direct","bytes":{1}}}
)",
            channel, channel * 7 % 500);
    }
    const playback::Cursor cursor = end_of(trace_of(events));
    const layout::Scene scene = scene_of(cursor, {Part::channels}, {0, 0, 600, 240});
    EXPECT_THAT(all_labels(scene), HasSubstr("|peer:357|≥ 499 B|"));
    EXPECT_EQ(labels_of(scene, "channel").at(2), "peer:214");
    EXPECT_THAT(labels_of(scene, "more channels"), ElementsAre(testing::StartsWith("493 more")));
    for (int width = 0; width < 3; ++width) {
        EXPECT_THAT(flaws(cursor, {Part::channels}), IsEmpty());
    }
}

TEST_F(Parts, AChannelOfWhichOnlyTheCountIsKnownIsRankedByThat) {
    std::string events = R"({"kind":"checkpoint_began"})"
                         "\n";
    for (int channel = 1; channel <= 20; ++channel) {
        events += fmt::format(R"({{"kind":"channel_found","channel":{}}})"
                              "\n",
                              channel);
    }
    events += R"({"kind":"bytes_found","channel":3,"place":"flushed","messages":1,"bytes":500}
{"kind":"pending_changed","channel":17,"new":9000,"old":9000}
{"kind":"checkpoint_ended"}
)";
    const layout::Scene scene =
        scene_of(end_of(trace_of(events)), {Part::channels}, {0, 0, 600, 240});
    EXPECT_THAT(all_labels(scene),
                HasSubstr("|channel 17|counts 9,000|unknown|channel 3|≥ 500 B|"));
    EXPECT_THAT(labels_of(scene, "channel count"),
                ElementsAre("20 channels, 20 of unknown writability"));
    EXPECT_THAT(labels_of(scene, "more channels"), ElementsAre("13 more"));
}

TEST_F(Parts, FlushedEntriesWhoseBytesTheKernelHasTakenAreAllSent) {
    const auto run = run_of("loop write 100 x3\nloop flush\n");
    const layout::Scene scene =
        scene_of(at(run, position_of(*run, trace::EventKind::entry_progressed)), {Part::bytes});
    EXPECT_THAT(all_labels(scene), HasSubstr("|flushed|3 messages|all sent|"));
}

TEST_F(Parts, AClosedChannelIsNotCountedAmongTheUnwritable) {
    const auto run = run_of("channels 20\nloop c1 write 100k\nloop c2 write 100k\nloop c2 close\n");
    EXPECT_THAT(labels_of(scene_of(at(run, run->size()), {Part::channels}, {0, 0, 600, 240}),
                          "channel count"),
                ElementsAre("20 channels, 1 unwritable"));
}

TEST_F(Parts, ATaskThatIsChargedAndNotYetQueuedHoldsItsMessage) {
    const auto run = run_of("app write 3000\n");
    const layout::Scene scene =
        scene_of(at(run, position_of(*run, trace::EventKind::pending_changed)), {Part::bytes});
    EXPECT_THAT(labels_of(scene, "held"), Contains("3,000"));
}

TEST_F(Parts, ACheckpointTakesOnePlaceOnTheTimeline) {
    const std::string checkpoint = R"({"kind":"checkpoint_began"}
{"kind":"channel_found","channel":1}
{"kind":"channel_found","channel":2}
{"kind":"checkpoint_ended"}
{"kind":"flush_called","channel":1}
)";
    const playback::Player player(trace_of(checkpoint + checkpoint));
    const layout::Axis axis(player, layout::AxisUnit::events);
    ASSERT_EQ(axis.length(), 4U);
    constexpr std::array<std::size_t, 5> positions{0, 4, 5, 9, 10};
    for (std::size_t place = 0; place < positions.size(); ++place) {
        EXPECT_EQ(axis.position_at(place), positions.at(place));
        EXPECT_EQ(axis.place_of(positions.at(place)), place);
    }
}

TEST_F(Parts, ALostSignalLiesBetweenTheCheckAndTheWait) {
    for (const float width : {layout::narrowest_parts, 1000.F}) {
        const layout::Scene scene =
            scene_of(program_at("missed_signal", "end"), {Part::lanes}, {0, 0, width, 400});
        EXPECT_THAT(labels_of(scene, "beat"),
                    IsSupersetOf({"writable?", "nobody waits",
                                  width < 500 ? "too late" : "for a signal that has gone"}));
        const auto signal = std::ranges::find(scene.shapes, "nobody waits", &layout::Shape::text);
        const layout::Rect window = box_of(scene, "check window");
        ASSERT_NE(signal, scene.shapes.end());
        EXPECT_TRUE(window.contains(signal->rect.centre())) << width;
    }
}

TEST_F(Parts, ACheckUnderTheLockIsShownSo) {
    const layout::Scene scene = scene_of(program_at("sound_gate", "signal_sent"), {Part::lanes});
    EXPECT_THAT(labels_of(scene, "check window"), ElementsAre(HasSubstr("the lock is held")));
    EXPECT_THAT(labels_of(scene, "beat"), Contains("wakes worker"));
}

TEST_F(Parts, AHungWorkerIsSaidToWait) {
    const playback::Cursor hung = program_at("first_gate", "end");
    EXPECT_THAT(all_labels(scene_of(hung, {Part::threads})), HasSubstr("|worker|waits"));
    EXPECT_THAT(all_labels(scene_of(hung, {Part::lanes})),
                HasSubstr("|worker|waits for a signal|"));
}

TEST_F(Parts, ThePoolAccountsForEveryObject) {
    const std::string burst = "app write 10 x40\nloop run\n";
    const layout::Scene modern = scene_of(end_of(run_of(burst, "4.2.7")), {Part::pool});
    EXPECT_THAT(labels_of(modern, "store"),
                ElementsAre("in use", "0", "return queue", "from other threads", "5", "batch",
                            "none on this thread", "dropped", "not kept", "35"));
    EXPECT_THAT(labels_of(modern, "filter"), Contains("admitted 5 of 40"));

    const layout::Scene classic =
        scene_of(end_of(run_of(burst + "app write 10\n", "4.1.48")), {Part::pool});
    EXPECT_THAT(labels_of(classic, "store"),
                ElementsAre("in use", "1", "return queue", "from other threads", "0", "stack", "0",
                            "dropped", "not kept", "39"));
    EXPECT_THAT(labels_of(classic, "filter"),
                IsSupersetOf({"admitted 5 of 40", "admitted 1 of 5"}));
}

TEST_F(Parts, CallsAndPromisesAreInTheirOrder) {
    const layout::Scene scene = scene_of(
        end_of(
            run_of("sndbuf 25\napp write-flush 20\nloop write-flush 10\nloop run\nloop close\n")),
        {Part::wire, Part::promises});
    EXPECT_THAT(labels_of(scene, "system call"),
                ElementsAre("m2", "10 B", "1 slice", "m1", "15 of 20 B", "1 slice offered",
                            "socket full", "0 of 5 B", "1 slice offered"));
    EXPECT_THAT(labels_of(scene, "promise"),
                ElementsAre("m1", "failed: closed", "5 B never sent", "m2", "succeeded"));
}

TEST_F(Parts, ACallNamesTheMessagesThatItTookInEveryRelease) {
    for (const char* release : {"4.0.29", "4.1.48"}) {
        const auto run = run_of("socket limit 15\nloop write 10 x3\nloop flush\n", release);
        EXPECT_THAT(labels_of(scene_of(end_of(run), {Part::wire}), "system call"),
                    IsSupersetOf({"m1–m2", "m2–m3"}))
            << release;
    }
    const layout::Scene hole = scene_of(program_at("missing_part", "end"), {Part::wire});
    EXPECT_THAT(labels_of(hole, "system call"), Contains("m1, m3, m4"));
}

TEST_F(Parts, AWritesPathShowsWhereItStartedAndWhoFailedIt) {
    const layout::Scene scene =
        scene_of(program_at("misplaced_encoder", "promise_done message=m2"), {Part::pipeline});
    EXPECT_THAT(labels_of(scene, "handler"),
                ElementsAre("tail", "texts", "service", "starts here", "head", "fails it"));
}

TEST_F(Parts, FilesAreNotSaidToBeInMemory) {
    const layout::Scene scene =
        scene_of(end_of(run_of("loop write file 10000000 x3\n")), {Part::bytes});
    EXPECT_THAT(labels_of(scene, "held"), ElementsAre("waits on disk", "30,000,000"));
}

TEST_F(Parts, TheOwnersObjectsGoToTheBatch) {
    const layout::Scene scene = scene_of(program_at("two_ways_home", "end"), {Part::pool});
    EXPECT_THAT(all_labels(scene),
                HasSubstr("|return queue|from other threads|1|batch|from the owner|2|"));
}

TEST_F(Parts, AProgramsNotesAreShownAsTheyStandAtTheCursor) {
    const auto notes = [this](const char* program, const char* moment) {
        return labels_of(scene_of(program_at(program, moment), {Part::program}), "note");
    };
    EXPECT_THAT(notes("trusting_pump", "start"), IsEmpty());
    EXPECT_THAT(notes("trusting_pump", "write_called"),
                ElementsAre("outbox", "A, B, C, D", "orders written", "A (m1–m2)"));
    EXPECT_THAT(notes("trusting_pump", "end"),
                IsSupersetOf({"empty", "A (m1–m2), B (m3–m4), B (m5–m6), D (m7–m8)"}));
    EXPECT_THAT(notes("skipping_export", "end"), IsSupersetOf({"100 of 100", "6 of 100"}));
    EXPECT_THAT(notes("locked_client", "end"),
                ElementsAre("ticket 1, for GET alice", "gets the reply to PING",
                            "ticket 2, for PING", "gets the reply to GET alice"));
}

TEST_F(Parts, AChannelWhoseLoopIsStuckIsNotShownAsHealthy) {
    const layout::Scene scene =
        scene_of(program_at("waiting_proxy", "step 2 wait_began"), {Part::channels, Part::threads});
    EXPECT_THAT(labels_of(scene, "reading"), Contains("not being read"));
    EXPECT_THAT(all_labels(scene), HasSubstr("|loop|is stuck in sleep()|"));
}

TEST_F(Parts, WhatWasNotRecordedIsUnknownAndNeverZeroOrWritable) {
    const playback::Cursor cursor = end_of(trace_of(R"({"kind":"checkpoint_began"}
{"kind":"channel_found","channel":1,"executor":"loop"}
{"kind":"pending_changed","channel":1,"new":683296,"old":683296}
{"kind":"checkpoint_ended"}
)"));
    const std::string labels = all_labels(scene_of(cursor, every_part(), {0, 0, 1000, 2000}));
    EXPECT_THAT(labels, HasSubstr("|683,296|"));
    EXPECT_THAT(labels, HasSubstr("|task queue: unknown|"));
    for (const char* claim :
         {"|writable|", "|0|", "|null|", "|none|", "empty", "clear", "|awake|", " 0 B", "high"}) {
        EXPECT_THAT(labels, Not(HasSubstr(claim)));
    }
    for (int width = 0; width < 3; ++width) {
        EXPECT_THAT(flaws(cursor, every_part()), IsEmpty());
    }
}

TEST_F(Parts, ThePointersKeepTheirOrder) {
    playback::Cursor cursor(run_of(typical_scenario));
    for (std::size_t position = 0; position <= cursor.run().size(); ++position) {
        cursor.seek(position);
        float edge = 0;
        for (const layout::Shape& shape : scene_of(cursor, {Part::list}).shapes) {
            if (shape.identity == layout::Identity{"pointer", shape.identity.id}) {
                ASSERT_GE(shape.rect.x, std::exchange(edge, shape.rect.right()))
                    << "event " << position;
            }
        }
    }
}

TEST_F(Parts, AnEntryThatFoldsAwayGlidesIntoTheFold) {
    const auto run = run_of("loop write 10 x30\n");
    const layout::Identity card{"entry", 29};
    for (const Part part : {Part::list, Part::buffer}) {
        const auto before =
            scene_of(at(run, position_of(*run, trace::EventKind::write_called, 30)), {part});
        const auto after = scene_of(end_of(run), {part});
        const auto shapes = layout::blend(before.shapes, after.shapes, 0.8F, false);
        ASSERT_EQ(std::ranges::count(after.shapes, card, &layout::Shape::identity), 0);
        const auto leaving = std::ranges::find(shapes, card, &layout::Shape::identity);
        ASSERT_NE(leaving, shapes.end());
        EXPECT_TRUE(box_of(after, "fold").contains(leaving->rect.centre()));
    }
}

}  // namespace
}  // namespace highwater::test
