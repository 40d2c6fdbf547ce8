package lesson11;

import static highwater.trial.Expect.anyBetween;
import static highwater.trial.Expect.anySizes;
import static highwater.trial.Trial.SMALL_MARKS;

import highwater.trial.Test;
import highwater.trial.Trial;
import highwater.trial.Worker;
import io.netty.channel.WriteBufferWaterMark;
import java.util.Arrays;

final class InvoiceSenderTest {
    /** Under these the channel stays writable, so that only the budget can stop a sender. */
    private static final WriteBufferWaterMark ROOMY_MARKS = new WriteBufferWaterMark(8 << 20, 16 << 20);

    @Test
    void oneInvoiceGoesAtOnce() {
        new Service().connect(SMALL_MARKS, sizes(500)).readEveryInvoice();
    }

    @Test
    void aBusyLoopPinsLittleMemory() {
        new Service().connect(SMALL_MARKS, alike(100, 10_000)).runWorkerAlone();
    }

    @Test
    void aPeerThatWasSilentGetsEveryInvoice() {
        Service service = new Service();
        Client client = service.connect(SMALL_MARKS, alike(10, anyBetween(7000, 9000)));
        client.staySilent();
        service.trial.letMonthsPass("the client reads nothing");
        client.readEveryInvoice();
    }

    @Test
    void aLateAttachmentPinsLittleMemory() {
        Client client = new Service().connect(SMALL_MARKS, alike(10, 10_000));
        client.attachLate();
        client.staySilent();
        client.endAttachment();
        client.readEveryInvoice();
    }

    @Test
    void smallInvoicesDoNotWaitForEachOther() {
        Client client = new Service().connect(SMALL_MARKS, anySizes(anyBetween(12, 20), 30, 70));
        client.runWorkerAlone();
        client.expectRoomUsed();
        client.readEveryInvoice();
    }

    @Test
    void theLastByteOfTheBudgetIsRoomToo() {
        int first = anyBetween(1000, 19_000);
        Client client = new Service().connect(ROOMY_MARKS, sizes(first, Invoices.BUDGET - first - 1, 1));
        client.runWorkerAlone();
        client.expectRoomUsed();
    }

    @Test
    void failedWritesHoldUpNoOthers() {
        Service service = new Service();
        Client client = service.connect(SMALL_MARKS, anySizes(4, 8000, 8999), anySizes(4, 9000, 10_000));
        service.trial.step("the first four writes will fail, and the connection will stay up");
        client.leastAccepted = 9000;
        client.readEveryInvoice();
    }

    @Test
    void aLostConnectionEndsTheSending() {
        Service service = new Service();
        Client client = service.connect(SMALL_MARKS, anySizes(20, 5000, 10_000));
        client.staySilent();
        client.reset();
        service.trial.letMonthsPass("the connection stays lost");
    }

    @Test
    void aConnectionMayBeLostBeforeTheWorkerStarts() {
        Service service = new Service();
        Client client = service.connect(SMALL_MARKS, anySizes(20, 5000, 10_000));
        service.trial.step("another part of the server closes the channel");
        client.connection.channel.pipeline().context(InvoiceEncoder.class).close();
        service.trial.settle();
    }

    @Test
    void anInvoiceAboveTheBudgetGoesToo() {
        int[] large = anySizes(1, 21_000, 40_000);
        new Service().connect(SMALL_MARKS, large, anySizes(3, 3000, 6000), large, sizes(0, 100)).readEveryInvoice();
    }

    @Test
    void eachInvoiceCountsWithItsOwnSize() {
        int[] small = anySizes(100, 50, 99);
        int[] large = anySizes(30, 1500, 2000);
        Client client = new Service(Trial.Length.TOO_LONG_TO_WATCH)
                .connect(ROOMY_MARKS, small, large, large, small, small, small, large);
        client.readEveryInvoice();
        client.expectNothingKept();
    }

    @Test
    void aFailureMayComeBeforeEarlierWritesAreDone() {
        Service service = new Service();
        int[] large = anySizes(9, 1900, 2000);
        Client client = service.connect(ROOMY_MARKS, large, anySizes(9, 50, 99), large, large);
        service.trial.step("the writes of the small ones will fail");
        client.leastAccepted = 100;
        client.readEveryInvoice();
    }

    @Test
    void aWriteMayBeDoneBeforeItsListenerIsAdded() {
        Service service = new Service();
        Client client = service.connect(ROOMY_MARKS, anySizes(40, 900, 1000));
        service.keepLoopIdle();
        client.readEveryInvoice();
    }

    @Test
    void aConnectionMayBeLostBetweenTwoFetches() {
        Service service = new Service();
        Client client = service.connect(ROOMY_MARKS, anySizes(40, 900, 1000));
        service.keepLoopIdle();
        service.trial.step("the client will reset the connection as soon as it gets bytes");
        client.connection.onSend = client.connection::peerResets;
        service.trial.settle();
    }

    @Test
    void eachClientHasABudgetOfItsOwn() {
        Service service = new Service();
        Client silent = service.connect(SMALL_MARKS, anySizes(10, 5000, 6000));
        Client lost = service.connect(SMALL_MARKS, anySizes(10, 5000, 6000));
        silent.staySilent();
        lost.reset();
        service.connect(SMALL_MARKS).readEveryInvoice();
        service.connect(ROOMY_MARKS, anySizes(10, 3000, 4000)).readEveryInvoice();
        silent.readEveryInvoice();
    }

    @Test
    void theSumMayBeLargerThanAnIntCanSay() {
        int[] first = sizes(anyBetween(1000, 9000), Integer.MAX_VALUE - anyBetween(0, 999));
        new Service().connect(SMALL_MARKS, first, anySizes(5, 11_000, 15_000)).runWorkerAlone();
    }

    @Test
    void theBudgetHoldsThousandsOfTinyInvoices() {
        Client client = new Service(Trial.Length.TOO_LONG_TO_WATCH).connect(ROOMY_MARKS, anySizes(anyBetween(5500, 5700), 3, 5));
        client.runWorkerAlone();
        client.expectRoomUsed();
        client.readEveryInvoice();
    }

    @Test
    void aThousandWritesMayFailInARow() {
        Client client = new Service(Trial.Length.TOO_LONG_TO_WATCH)
                .connect(ROOMY_MARKS, anySizes(anyBetween(1100, 1200), 50, 99), anySizes(300, 100, 200));
        client.leastAccepted = 100;
        client.readEveryInvoice();
    }

    @Test
    void aSlowClientGetsEveryInvoice() {
        Client client = new Service().connect(SMALL_MARKS, alike(10, 10_000));
        client.staySilent();
        client.readEveryInvoice();
    }

    private static int[] sizes(int... sizes) {
        return sizes;
    }

    private static int[] alike(int count, int size) {
        return anySizes(count, size, size);
    }

    private static final class Service {
        final Trial trial;
        private final Worker worker;

        Service(Trial.Length length) {
            trial = new Trial("go on from the listener of a write's future", length);
            worker = trial.addWorker();
        }

        Service() {
            this(Trial.Length.WATCHABLE);
        }

        Client connect(WriteBufferWaterMark marks, int[]... sizes) {
            return new Client(trial, worker, marks, Arrays.stream(sizes).flatMapToInt(Arrays::stream).toArray());
        }

        void keepLoopIdle() {
            trial.step("the loop is idle, and runs each write the moment that it is woken");
            worker.keepLoopIdle();
        }
    }
}
