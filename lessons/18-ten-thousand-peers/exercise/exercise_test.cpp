#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <deque>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "lessons/18-ten-thousand-peers/incident/match.hpp"
#include "lessons/harness/expect.hpp"
#include "lessons/harness/trial.hpp"
#include "lessons/harness/vary.hpp"

namespace highwater::lessons {
namespace {

constexpr const char* way_on = "skip the subscriber that has no room";
constexpr ByteCount socket_size = 4096;
/// An update of the usual size, with its entry.
constexpr ByteCount usual_charge = bytes_in_an_update + 96;

enum class Pace : bool { silent, quick };

/// The one handler of a subscriber's channel, which sees what the broadcaster does to it.
struct Subscriber final : ChannelHandler {
    void write(ChannelHandlerContext& context, Ref<Message> message,
               const Promise& promise) override {
        written += total_bytes(*message);
        if (on_write) {
            on_write();
        }
        context.write(std::move(message), promise);
    }

    void close(ChannelHandlerContext& context, const Promise& promise) override {
        if (!leaves && context.channel().is_open()) {
            pending_when_closed = context.channel().pending_bytes();
        }
        context.close(promise);
    }

    void leave() {
        leaves = true;
        channel().close();
    }

    [[nodiscard]] Channel& channel() const { return connection.value().channel; }
    [[nodiscard]] sim::ScriptedSocket& socket() const { return connection.value().socket; }

    std::string name;
    Pace pace = Pace::silent;
    std::optional<sim::Connection> connection;
    std::function<void()> on_write;
    /// The updates that were published while it was writable.
    std::vector<const std::string*> due;
    ByteCount written = 0;
    bool leaves = false;
    /// Set when the broadcaster closes it, until that has been judged.
    std::optional<ByteCount> pending_when_closed;
};

/// The learner's broadcaster and its subscribers. Every rule is checked whenever all is quiet.
class Audience {
public:
    explicit Audience(ByteCount budget = sim::unlimited,
                      Trial::Length length = Trial::Length::watchable)
        : trial(way_on, length),
          budget_(budget),
          broadcaster_(make_broadcaster(trial.sim().loop(), trial.sim().allocator(), budget)) {}

    Subscriber& connect(Pace pace, WaterMarks marks = scoreboard_marks) {
        const auto subscriber = all_.emplace_back(std::make_shared<Subscriber>());
        subscriber->pace = pace;
        subscriber->name = fmt::format("subscriber {}", all_.size());
        subscriber->connection.emplace(
            trial.connect({.socket = {.send_buffer_size = socket_size},
                           .channel = {.water_marks = marks, .name = subscriber->name}},
                          [&](const sim::Connection& connection) {
                              connection.channel.pipeline().add_last("subscriber", subscriber);
                          }));
        return *subscriber;
    }

    void subscribe(Subscriber& subscriber) {
        trial.on_loop([&] { broadcaster_->subscribe(subscriber.channel()); });
    }

    Subscriber& join(Pace pace, WaterMarks marks = scoreboard_marks) {
        Subscriber& subscriber = connect(pace, marks);
        subscribe(subscriber);
        return subscriber;
    }

    void join_many(std::int64_t count, Pace pace) {
        const char* kind = pace == Pace::quick ? "quick" : "silent";
        trial.step(count == 1 ? fmt::format("a {} subscriber joins", kind)
                              : fmt::format("{} {} subscribers join", count, kind));
        for (std::int64_t joined = 0; joined < count; ++joined) {
            join(pace);
        }
    }

    void publish(std::int64_t count, ByteCount size = bytes_in_an_update) {
        trial.step(count == 1 ? fmt::format("an update of {} bytes is published", Shown(size).text)
                              : fmt::format("{} updates of {} bytes are published", count,
                                            Shown(size).text));
        for (std::int64_t published = 0; published < count; ++published) {
            publish_one(size);
        }
    }

    void wake(Subscriber& subscriber) {
        trial.step(subscriber.name + " reads until no more comes");
        read_to_the_end(subscriber);
        check();
    }

    void check() {
        trial.settle();
        expect_budget_kept();
        std::size_t open = 0;
        std::set<const std::string*> awaited;
        for (const auto& subscriber : all_) {
            if (subscriber->channel().is_open()) {
                ++open;
                expect_delivery(*subscriber, awaited);
            }
        }
        expect_in_memory_once(awaited);
        expect("skipped()", broadcaster_->skipped(), skipped_,
               "It goes up by one for each open subscriber that is unwritable when an update is "
               "published. A closed channel is unwritable too, and does not count.");
        expect("subscribers()", broadcaster_->subscribers(), open,
               "A subscriber counts until its channel closes, whoever closes it and whenever.");
    }

    Trial trial;

private:
    void publish_one(ByteCount size) {
        std::string& update = updates_.emplace_back(fmt::format("{}", updates_.size() + 1));
        update.resize(static_cast<std::size_t>(size), '.');
        for (const auto& subscriber : all_) {
            if (subscriber->channel().is_writable()) {
                subscriber->due.push_back(&update);
            } else if (subscriber->channel().is_open()) {
                ++skipped_;
            }
        }
        trial.on_loop([&] { broadcaster_->publish(std::string(update)); });
        check();
        for (const auto& subscriber : all_) {
            if (subscriber->pace == Pace::quick) {
                read_to_the_end(*subscriber);
            }
        }
    }

    void read_to_the_end(const Subscriber& subscriber) {
        while (subscriber.socket().held() > 0) {
            trial.sim().peer_read(subscriber.connection.value());
            if (subscriber.channel().pending_bytes() > 0) {
                trial.settle();
            }
        }
    }

    void expect_budget_kept() {
        ByteCount sum = 0;
        ByteCount most_kept = 0;
        std::optional<std::pair<ByteCount, std::string>> least_closed;
        for (const auto& subscriber : all_) {
            sum += subscriber->channel().pending_bytes();
            most_kept = std::max(most_kept, subscriber->channel().pending_bytes());
            if (const auto pending = std::exchange(subscriber->pending_when_closed, {})) {
                const std::pair closed(*pending, subscriber->name);
                least_closed = std::min(least_closed.value_or(closed), closed);
            }
        }
        expect_that(sum <= budget_,
                    fmt::format("The pending bytes add up to {}, and the budget is {}.\nAfter each "
                                "update, close subscribers until the rest fit. Close them at once: "
                                "a silent peer never takes a last write.",
                                Shown(sum).text, Shown(budget_).text));
        if (!least_closed) {
            return;
        }
        const auto& [pending, name] = *least_closed;
        expect_that(sum + pending > budget_,
                    fmt::format("You closed {}. Had it stayed, the pending bytes would add up to "
                                "{}, and the budget is {}.\nClose no more subscribers than you "
                                "must: only those with the most pending bytes, until the rest fit. "
                                "One that is only unwritable is skipped, and stays.",
                                name, Shown(sum + pending).text, Shown(budget_).text));
        expect_that(pending >= most_kept,
                    fmt::format("You closed {} with {} bytes pending, and kept one with {}.\nThose "
                                "with the most pending bytes are closed first.",
                                name, Shown(pending).text, Shown(most_kept).text));
    }

    /// Adds the updates that the subscriber still waits for to `awaited`.
    static void expect_delivery(const Subscriber& subscriber,
                                std::set<const std::string*>& awaited) {
        const sim::ScriptedSocket& socket = subscriber.socket();
        std::string_view received = socket.accepted_bytes();
        bool is_intact = true;
        ByteCount due = 0;
        for (const std::string* update : subscriber.due) {
            const std::string_view part = received.substr(0, update->size());
            is_intact = is_intact && update->starts_with(part);
            received.remove_prefix(part.size());
            due += std::ssize(*update);
            if (due > socket.sent()) {
                awaited.insert(update);
            }
        }
        expect("Bytes written to " + subscriber.name, subscriber.written, due,
               subscriber.written < due
                   ? "A subscriber that is writable when an update is published gets all of it, at "
                     "once, whatever the other subscribers do."
                   : "A subscriber gets each update once at most, and never one that was published "
                     "while it was unwritable.");
        expect_that(!has_unflushed(subscriber.channel()),
                    "An update for " + subscriber.name +
                        " is written but not flushed.\nIt must be sent at once.");
        expect_that(is_intact, "The bytes that " + subscriber.name +
                                   " got are not those of its updates.\nLeave a buffer unchanged "
                                   "once you have written it: a subscriber may still wait for it.");
    }

    void expect_in_memory_once(const std::set<const std::string*>& awaited) {
        ByteCount needed = 0;
        for (const std::string* update : awaited) {
            needed += std::ssize(*update);
        }
        // A buffer may be rounded up, to the allocator's default size or to a power of two.
        const ByteCount allowed = 2 * needed + std::ssize(awaited) * 256;
        const ByteCount live = trial.sim().live().bytes;
        expect_that(live <= allowed,
                    fmt::format("Buffers hold {} bytes, and the updates that subscribers wait for "
                                "have {}.\n{}",
                                Shown(live).text, Shown(needed).text,
                                needed == 0 ? "Keep no update that nobody waits for."
                                            : "An update is in memory once, however many wait for "
                                              "it. Duplicates of a direct buffer share its bytes, "
                                              "but each channel copies a heap buffer."));
        expect_that(trial.sim().live().buffers >= std::ssize(awaited),
                    "A subscriber waits for an update that is in no buffer of the allocator.\nTake "
                    "each update's buffer from allocator_.");
    }

    ByteCount budget_;
    std::unique_ptr<Broadcaster> broadcaster_;
    std::vector<std::shared_ptr<Subscriber>> all_;
    std::deque<std::string> updates_;
    std::int64_t skipped_ = 0;
};

TEST(Broadcasting, QuickSubscribersGetEveryUpdate) {
    Audience audience;
    audience.join_many(any_between(2, 4), Pace::quick);
    audience.publish(any_between(3, 6));
    audience.join_many(1, Pace::quick);
    audience.publish(2, 1);
}

TEST(Broadcasting, AnUpdateMayFindNoSubscriber) { Audience().publish(1); }

TEST(Broadcasting, AnUpdateIsInMemoryOnce) {
    Audience audience;
    audience.join_many(any_between(5, 8), Pace::silent);
    audience.publish(6);
}

TEST(Broadcasting, AnUnwritableSubscriberIsSkippedAndCounted) {
    Audience audience;
    audience.join(Pace::silent);
    audience.join(Pace::quick);
    audience.join(Pace::silent, any_marks(5000, 8000));
    audience.publish(any_between(14, 18));
    audience.trial.let_months_pass("nothing is published");
    audience.check();
}

TEST(Broadcasting, ASubscriberThatCatchesUpGetsTheLaterUpdates) {
    Audience audience;
    Subscriber& first = audience.join(Pace::silent);
    Subscriber& second = audience.join(Pace::silent);
    audience.publish(any_between(8, 10), any_between(900, 1100));
    audience.wake(first);
    audience.publish(2);
    audience.wake(second);
    audience.publish(1);
}

TEST(Broadcasting, ASubscriberIsSkippedUntilItIsBelowTheLowMark) {
    Audience audience;
    const Subscriber& slow = audience.join(Pace::silent);
    audience.publish(6);
    audience.trial.step("it reads one update, which leaves pending between the marks");
    audience.trial.sim().peer_read(slow.connection.value(), bytes_in_an_update);
    audience.check();
    audience.publish(any_between(1, 3));
}

TEST(Broadcasting, AnUpdateMayBeLargerThanTheHighMark) {
    Audience audience;
    audience.join_many(3, Pace::quick);
    audience.publish(2, any_between(10'000, 15'000));
}

void fill_budget_that_lacks(ByteCount bytes) {
    const std::int64_t silent = any_between(3, 6);
    Audience audience(silent * 2 * usual_charge - bytes);
    audience.join_many(silent, Pace::silent);
    audience.publish(7);
}

TEST(Broadcasting, TheBudgetMayBeUsedToTheLastByte) { fill_budget_that_lacks(0); }

TEST(Broadcasting, OneByteTooManyClosesOneSubscriber) { fill_budget_that_lacks(1); }

TEST(Broadcasting, ThoseWithTheMostPendingAreClosedFirst) {
    Audience audience(any_between(9000, 11'000));
    audience.trial.step(
        "subscribers 1 and 5 are quick, 2 to 4 are silent, and 3 has far higher marks");
    audience.join(Pace::quick);
    audience.join(Pace::silent);
    audience.join(Pace::silent, any_marks(20'000, 30'000));
    audience.join(Pace::silent);
    audience.join(Pace::quick);
    audience.publish(14);
}

TEST(Broadcasting, OneUpdateMayCloseSeveralSubscribers) {
    Audience audience(any_between(2, 4) * usual_charge);
    audience.join_many(any_between(7, 9), Pace::silent);
    audience.join_many(1, Pace::quick);
    audience.publish(7);
}

TEST(Broadcasting, ASubscriberThatHasLeftCountsNoMore) {
    Audience audience(5 * usual_charge);
    Subscriber& leaving = audience.join(Pace::silent);
    audience.join(Pace::silent);
    audience.publish(7);
    audience.trial.step("subscriber 1 is closed, and a third takes its place");
    audience.trial.on_loop([&] { leaving.leave(); });
    audience.join(Pace::silent);
    audience.check();
    audience.publish(7);

    audience.trial.step("a fourth is closed just before it subscribes");
    Subscriber& late = audience.connect(Pace::quick);
    audience.trial.on_loop([&] { late.leave(); });
    audience.subscribe(late);
    audience.publish(1);
}

TEST(Broadcasting, AWriteMayCloseItsOwnChannel) {
    Audience audience;
    audience.join_many(1, Pace::quick);
    const Subscriber& lost = audience.join(Pace::quick);
    audience.join_many(any_between(2, 4), Pace::quick);
    audience.publish(1);
    audience.trial.step("subscriber 2 resets its connection, which the next write will discover");
    audience.trial.sim().peer_reset(lost.connection.value());
    audience.publish(2);
}

TEST(Broadcasting, AWriteMayCloseOtherChannels) {
    Audience audience;
    Subscriber& earlier = audience.join(Pace::quick);
    Subscriber& closer = audience.join(Pace::quick);
    Subscriber& later = audience.join(Pace::quick);
    audience.join_many(any_between(2, 4), Pace::quick);
    audience.trial.step("a handler of subscriber 2 will close 1 and 3 when it sees a write");
    closer.on_write = [&] {
        earlier.leave();
        later.leave();
    };
    audience.publish(2);
}

TEST(Broadcasting, TheSumMayBeLargerThanAnIntCanSay) {
    constexpr ByteCount size = 16 << 20;
    const std::int64_t that_fit = any_between(260, 270);
    Audience audience(that_fit * size + size / 2, Trial::Length::too_long_to_watch);
    audience.trial.sim().meter().admit_direct = [&](ByteCount wanted) {
        expect_that(audience.trial.sim().live().direct_bytes + wanted <= 3 * size,
                    "An update of 16 MiB was copied again and again.\nIt is in memory once, "
                    "however many wait for it.");
    };
    audience.join_many(that_fit + any_between(3, 9), Pace::silent);
    audience.publish(1, size);
}

TEST(Broadcasting, SubscribersFallSilentOneAfterAnother) {
    Audience audience(scoreboard_budget);
    std::vector<Subscriber*> fading(6);
    std::ranges::generate(fading, [&] { return &audience.join(Pace::quick); });
    audience.join_many(2, Pace::quick);
    for (Subscriber* subscriber : fading) {
        subscriber->pace = Pace::silent;
        audience.trial.step(subscriber->name + " falls silent");
        audience.publish(2);
    }
    audience.publish(any_between(6, 8));
}

}  // namespace
}  // namespace highwater::lessons
