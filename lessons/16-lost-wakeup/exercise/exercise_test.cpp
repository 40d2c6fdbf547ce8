#include <gtest/gtest.h>

#include <chrono>
#include <functional>
#include <stdexcept>
#include <string>

#include "lessons/16-lost-wakeup/incident/proxy.hpp"
#include "lessons/harness/expect.hpp"
#include "lessons/harness/schedules.hpp"
#include "lessons/harness/trial.hpp"
#include "lessons/harness/vary.hpp"

namespace highwater::lessons {
namespace {

using namespace std::chrono_literals;
using sim::FindingKind;

std::string advice(const sim::Finding& finding) {
    const auto says = [&](const char* words) {
        return finding.summary.find(words) != std::string::npos;
    };
    if (finding.kind == FindingKind::lost_wakeup) {
        return "The signal came after the worker had found the channel unwritable, and before it "
               "began to wait. Ask the channel while holding the lock that the signal needs, and "
               "take that lock to signal.";
    }
    if (says("waits for the lock")) {
        return "A thread holds the lock while it waits for something that needs it.";
    }
    if (finding.kind == FindingKind::needs_timeout) {
        return "A timeout or a sleep only hides a missing signal, and turns each hang into a "
               "delay.";
    }
    if (finding.kind == FindingKind::never_ends) {
        return "Wait for a signal, instead of asking again and again from a loop, a task that "
               "queues itself, or a timer.";
    }
    if (says("not flushed")) {
        return "The rows that the worker waits for can drain only if they were flushed.";
    }
    if (says("though the channel is closed")) {
        return "A close fires no writability event, and leaves the channel unwritable for good. It "
               "needs a signal of its own, and the woken worker has to ask whether the channel is "
               "still active.";
    }
    if (says("though the channel is writable")) {
        return "Whenever the channel turns writable, signal the worker: a timeout or a sleep "
               "only hides a missing signal.";
    }
    if (says("returned true") || says("let through")) {
        return "A signal says only that the channel may have changed. After every wait ask the "
               "channel again, however often that takes, and return true only when it is writable.";
    }
    if (says("returned false") || says("gave up")) {
        return "Return false only for a closed channel, however long the wait has been.";
    }
    if (says("marks")) {
        return "Leave the marks alone: higher ones only make the race rarer.";
    }
    return "Under every schedule the worker must flush before it waits, and be signalled when the "
           "channel turns writable or is closed. Ask the channel while holding the lock, both "
           "whether it is writable and whether it is active.";
}

/// Another writer to the channel. It uses up the room just after the gate has heard of it.
struct Rival final : ChannelHandler {
    std::function<void()> use_room;

    void channel_writability_changed(ChannelHandlerContext& context) override {
        context.fire_channel_writability_changed();
        if (use_room && context.channel().is_writable()) {
            use_room();
        }
    }
};

/// A channel with a full socket, on which things happen a day apart. Time passes only when no
/// thread can run, and no thread is preempted, so each answer of the gate can be judged exactly.
class Scene {
public:
    Scene(sim::World& world, WaterMarks marks)
        : world_(world),
          marks_(marks),
          row_(static_cast<std::size_t>(marks.high) + 1, 'r'),
          gate_(make_gate(world)),
          connection_(world.connect({
              .socket = {.send_buffer_size = std::ssize(row_), .keep_bytes = false},
              .channel = {.water_marks = marks},
              .init =
                  [this](Channel& channel) {
                      channel.pipeline().add_last("rival", rival_);
                      channel.pipeline().add_last("gate", gate_);
                  },
          })) {
        world.simulation().on("loop", [this] { channel().write_and_flush(world_.buffer(row_)); });
    }

    [[nodiscard]] Channel& channel() const { return connection_.channel; }

    void write_row() { channel().write(world_.buffer(row_)); }

    void pass_gate() {
        ++waiting_;
        const bool may_write = gate_->wait_until_writable(channel());
        --waiting_;
        world_.check(channel().water_marks() == marks_, "the water marks were changed");
        world_.check(!may_write || channel().is_writable(),
                     "wait_until_writable returned true while the channel was unwritable");
        world_.check(may_write || is_closed_,
                     "wait_until_writable returned false, though nobody else closed the channel");
    }

    /// It writes a row, which passes the high mark, and asks the gate.
    void add_worker(const std::string& name = "worker") {
        world_.spawn(name, [this] {
            write_row();
            pass_gate();
        });
    }

    /// Has the loop do that on a day, and looks a moment later who is still waiting.
    void on_day(std::int64_t day, const std::function<void()>& event) {
        world_.simulation().on("loop", [&] {
            channel().loop().schedule(day * 24h, event);
            channel().loop().schedule(day * 24h + 1ns, [this] { check_waiters(); });
        });
    }

    void let_peer_read(std::int64_t day, bool rival_is_first = false) {
        on_day(day, [this, rival_is_first] {
            check_waiters();
            rival_->use_room = nullptr;
            if (rival_is_first) {
                rival_->use_room = [this] { channel().write_and_flush(world_.buffer(row_)); };
            }
            world_.simulation().peer_read(connection_);
        });
    }

    void close() {
        is_closed_ = true;
        channel().close();
    }

    void close_on_day(std::int64_t day) {
        on_day(day, [this] { close(); });
    }

private:
    void check_waiters() {
        if (waiting_ > 0) {
            world_.check(channel().is_active(),
                         "the worker still waits, though the channel is closed");
            world_.check(!channel().is_writable(),
                         "the worker still waits, though the channel is writable");
            world_.check(!has_unflushed(channel()),
                         "the worker waits for a row that is not flushed");
        }
    }

    sim::World& world_;
    WaterMarks marks_;
    std::string row_;
    std::shared_ptr<Rival> rival_ = std::make_shared<Rival>();
    std::shared_ptr<Gate> gate_;
    sim::Connection connection_;
    int waiting_ = 0;
    bool is_closed_ = false;
};

void play(const std::function<void(sim::World&, Scene&)>& script,
          WaterMarks marks = any_marks(1000, 4000)) {
    const auto program = [&](sim::World& world) {
        Scene scene(world, marks);
        script(world, scene);
        world.run();
    };
    expect_under_some_schedules(program, 0, advice);
}

TEST(Gate, YourScheduleHangsTheSecondAttempt) {
    sim::Replay run;
    try {
        run = play_cues(proxy::program(proxy::FlushingGate::make, {}), losing_schedule());
    } catch (const std::invalid_argument& error) {
        expect_that(false, std::string("Your schedule cannot be played: ") + error.what() + ".");
    }
    keep(run);
    expect_that(run.outcome.finding && run.outcome.finding->kind == FindingKind::lost_wakeup,
                "Under your schedule the worker does not hang.\nFor that, the signal has to find "
                "nobody waiting, after the worker has decided to wait. What happened:\n" +
                    story_of(run));
}

TEST(Gate, AWorkerWaitsUntilThePeerReads) {
    const std::int64_t day = any_between(60, 400);
    play([day](sim::World&, Scene& scene) {
        scene.add_worker();
        scene.let_peer_read(day);
    });
}

TEST(Gate, AClosedChannelLetsTheWorkerGoEveryTime) {
    play([](sim::World& world, Scene& scene) {
        world.spawn("worker", [&scene] {
            scene.write_row();
            scene.pass_gate();
            scene.pass_gate();
        });
        scene.close_on_day(1);
    });
}

TEST(Gate, AnotherWriterMayUseUpTheRoomFirst) {
    play([](sim::World&, Scene& scene) {
        scene.add_worker();
        scene.let_peer_read(1, /*rival_is_first=*/true);
        scene.let_peer_read(2);
    });
}

TEST(Gate, TheChannelMayCloseJustAfterItHasDrained) {
    play([](sim::World&, Scene& scene) {
        scene.add_worker();
        scene.on_day(1, [&scene] { scene.channel().set_user_defined_writability(1, false); });
        scene.let_peer_read(2);
        scene.on_day(3, [&scene] {
            scene.channel().set_user_defined_writability(1, true);
            scene.channel().loop().execute([&scene] { scene.close(); });
        });
    });
}

TEST(Gate, TheRoomMayBeUsedUpHundredsOfTimes) {
    const std::int64_t days = any_between(260, 270);
    play([days](sim::World&, Scene& scene) {
        scene.add_worker();
        for (std::int64_t day = 1; day <= days; ++day) {
            scene.let_peer_read(day, /*rival_is_first=*/day < days);
        }
    });
}

TEST(Gate, EveryRowIsFlushedUnderAnyMarks) {
    for (const WaterMarks marks : {any_marks(100, 300), any_marks(200'000, 300'000)}) {
        const std::int64_t rows = marks.high < 1000 ? any_between(130, 150) : 3;
        const auto script = [rows](sim::World& world, Scene& scene) {
            world.spawn("worker", [&scene, rows] {
                for (std::int64_t row = 0; row < rows; ++row) {
                    scene.write_row();
                    scene.pass_gate();
                }
            });
            for (std::int64_t day = 1; day <= rows; ++day) {
                scene.let_peer_read(day);
            }
        };
        play(script, marks);
    }
}

TEST(Gate, EachChannelHasAGateOfItsOwn) {
    const WaterMarks marks = any_marks(1000, 4000);
    const auto program = [marks](sim::World& world) {
        Scene closed(world, marks);
        Scene slow(world, marks);
        closed.add_worker();
        slow.add_worker("other");
        closed.close_on_day(1);
        slow.let_peer_read(2, /*rival_is_first=*/true);
        slow.let_peer_read(3);
        world.run();
    };
    expect_under_some_schedules(program, 0, advice);
}

void expect_no_hang(const proxy::Query& query, int preemptions) {
    expect_under_every_schedule(proxy::program(make_gate, query), preemptions, advice);
}

TEST(Gate, TheChannelMayCloseAtAnyMoment) {
    const auto row = static_cast<std::size_t>(any_between(2900, 3100));
    expect_no_hang({.rows = {row, row, row}, .client = proxy::Reader::stalls_and_is_closed}, 1);
}

TEST(Gate, TheChannelMayDrainAtAnyMoment) { expect_no_hang({.flushes_each_row = true}, 1); }

TEST(Gate, AReadingClientGetsEveryRow) { expect_no_hang({}, 2); }

}  // namespace
}  // namespace highwater::lessons
