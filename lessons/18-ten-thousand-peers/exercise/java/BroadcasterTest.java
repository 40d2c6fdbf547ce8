package lesson18;

import static highwater.trial.Expect.anyBetween;
import static highwater.trial.Expect.anyMarks;
import static highwater.trial.Expect.expectThat;
import static lesson18.Audience.UPDATE_SIZE;
import static lesson18.Subscriber.Pace.QUICK;
import static lesson18.Subscriber.Pace.SILENT;

import highwater.trial.Test;
import highwater.trial.Trial;
import java.util.List;

final class BroadcasterTest {
    /** An update of the usual size, with its entry. */
    private static final int USUAL_CHARGE = UPDATE_SIZE + 96;

    @Test
    void quickSubscribersGetEveryUpdate() {
        Audience audience = new Audience();
        audience.joinMany(anyBetween(2, 4), QUICK);
        audience.publish(anyBetween(3, 6));
        audience.joinMany(1, QUICK);
        audience.publish(2, 1);
    }

    @Test
    void anUpdateMayFindNoSubscriber() {
        new Audience().publish(1);
    }

    @Test
    void anUpdateIsInMemoryOnce() {
        Audience audience = new Audience();
        audience.joinMany(anyBetween(5, 8), SILENT);
        audience.publish(6);
    }

    @Test
    void anUnwritableSubscriberIsSkippedAndCounted() {
        Audience audience = new Audience();
        audience.join(SILENT);
        audience.join(QUICK);
        audience.join(SILENT, anyMarks(5000, 8000));
        audience.publish(anyBetween(14, 18));
        audience.trial.letMonthsPass("nothing is published");
        audience.check();
    }

    @Test
    void aSubscriberThatCatchesUpGetsTheLaterUpdates() {
        Audience audience = new Audience();
        List<Subscriber> both = audience.joinMany(2, SILENT);
        audience.publish(anyBetween(8, 10), anyBetween(900, 1100));
        audience.wake(both.get(0));
        audience.publish(2);
        audience.wake(both.get(1));
        audience.publish(1);
    }

    @Test
    void aSubscriberIsSkippedUntilItIsBelowTheLowMark() {
        Audience audience = new Audience();
        Subscriber slow = audience.join(SILENT);
        audience.publish(6);
        audience.trial.step("it reads one update, which leaves pending between the marks");
        slow.connection.peerReads(UPDATE_SIZE);
        audience.check();
        audience.publish(anyBetween(1, 3));
    }

    @Test
    void anUpdateMayBeLargerThanTheHighMark() {
        Audience audience = new Audience();
        audience.joinMany(3, QUICK);
        audience.publish(2, anyBetween(10_000, 15_000));
    }

    @Test
    void theBudgetMayBeUsedToTheLastByte() {
        fillBudgetThatLacks(0);
    }

    @Test
    void oneByteTooManyClosesOneSubscriber() {
        fillBudgetThatLacks(1);
    }

    @Test
    void thoseWithTheMostPendingAreClosedFirst() {
        Audience audience = new Audience(anyBetween(9000, 11_000));
        audience.trial.step("subscribers 1 and 5 are quick, 2 to 4 are silent, and 3 has far higher marks");
        audience.join(QUICK);
        audience.join(SILENT);
        audience.join(SILENT, anyMarks(20_000, 30_000));
        audience.join(SILENT);
        audience.join(QUICK);
        audience.publish(14);
    }

    @Test
    void oneUpdateMayCloseSeveralSubscribers() {
        Audience audience = new Audience(anyBetween(2, 4) * USUAL_CHARGE);
        audience.joinMany(anyBetween(7, 9), SILENT);
        audience.joinMany(1, QUICK);
        audience.publish(7);
    }

    @Test
    void aSubscriberThatHasLeftCountsNoMore() {
        Audience audience = new Audience(5 * USUAL_CHARGE);
        Subscriber leaving = audience.joinMany(2, SILENT).get(0);
        audience.publish(7);
        audience.trial.step("subscriber 1 is closed, and a third takes its place");
        leaving.leave();
        audience.join(SILENT);
        audience.check();
        audience.publish(7);

        audience.trial.step("a fourth is closed just before it subscribes");
        Subscriber late = audience.connect(QUICK, Trial.SMALL_MARKS);
        late.leave();
        audience.subscribe(late);
        audience.publish(1);
    }

    @Test
    void aWriteMayCloseItsOwnChannel() {
        Audience audience = new Audience();
        Subscriber lost = audience.joinMany(anyBetween(4, 6), QUICK).get(1);
        audience.publish(1);
        audience.trial.step("subscriber 2 resets its connection, which the next write will discover");
        lost.connection.peerResets();
        audience.publish(2);
    }

    @Test
    void aWriteMayCloseOtherChannels() {
        Audience audience = new Audience();
        List<Subscriber> all = audience.joinMany(anyBetween(5, 7), QUICK);
        audience.trial.step("a handler of subscriber 2 will close 1 and 3 when it sees a write");
        all.get(1).onWrite = () -> {
            all.get(0).leave();
            all.get(2).leave();
        };
        audience.publish(2);
    }

    @Test
    void theSumMayBeLargerThanAnIntCanSay() {
        int size = 8 << 20;
        int thatFit = anyBetween(520, 530);
        Audience audience = new Audience((long) thatFit * size + size / 2, Trial.Length.TOO_LONG_TO_WATCH);
        for (Subscriber subscriber : audience.joinMany(thatFit + anyBetween(3, 9), SILENT)) {
            subscriber.onWrite = () -> expectThat(audience.trial.memory.bytes() <= 2L * size,
                    "An update of 8 MiB was copied again and again.\nIt is in memory once, however many wait for it.");
        }
        audience.publish(1, size);
    }

    @Test
    void subscribersFallSilentOneAfterAnother() {
        Audience audience = new Audience(8000);
        for (Subscriber subscriber : audience.joinMany(8, QUICK).subList(0, 6)) {
            subscriber.pace = SILENT;
            audience.trial.step(subscriber.name + " falls silent");
            audience.publish(2);
        }
        audience.publish(anyBetween(6, 8));
    }

    private static void fillBudgetThatLacks(int bytes) {
        int silent = anyBetween(3, 6);
        Audience audience = new Audience(silent * 2L * USUAL_CHARGE - bytes);
        audience.joinMany(silent, SILENT);
        audience.publish(7);
    }
}
