package lesson19;

import highwater.trial.Trial;
import io.netty.buffer.ByteBuf;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Takes three seconds over a charge. The test's thread is the loop, so whoever waits here holds up the whole shop. */
final class Bank extends CompletableFuture<ByteBuf> implements Backend.Payments {
    private final Trial trial;
    private final Source receipts;
    private boolean isAsked;

    Bank(Trial trial, Source receipts) {
        this.trial = trial;
        this.receipts = receipts;
    }

    @Override
    public CompletableFuture<ByteBuf> charge(String basket) {
        isAsked = true;
        return this;
    }

    void answer() {
        trial.step("three seconds later, the bank answers");
        if (isAsked) {
            trial.onThread("bank", () -> complete(receipts.makeNext()));
        }
        trial.settle();
    }

    @Override
    public ByteBuf join() {
        if (!isDone()) {
            throw Client.symptom("For three seconds, no client of the shop was served.");
        }
        return super.join();
    }

    @Override public ByteBuf get() { return join(); }
    @Override public ByteBuf get(long timeout, TimeUnit unit) { return join(); }
}
