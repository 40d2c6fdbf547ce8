package highwater.schedule;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;

/** A thread that plays the actor of its name in one schedule after another, since starting a thread costs more than a schedule. */
final class Carrier extends Thread {
    private static final Map<String, Carrier> BY_NAME = new ConcurrentHashMap<>();

    private volatile Runnable job;
    private volatile boolean isLost;

    private Carrier(String name) {
        super(name);
        setDaemon(true);
    }

    static Carrier named(String name) {
        return BY_NAME.computeIfAbsent(name, absent -> {
            Carrier carrier = new Carrier(name);
            carrier.start();
            return carrier;
        });
    }

    /** A thread that was given up may come back at any time, and must not disturb a later test. */
    static void stopIfLost() {
        while (currentThread() instanceof Carrier carrier && carrier.isLost) {
            LockSupport.park();
        }
    }

    /** It begins when it is next unparked. */
    void assign(Runnable work) {
        job = work;
    }

    void giveUp() {
        isLost = true;
        BY_NAME.remove(getName());
    }

    @Override
    public void run() {
        while (true) {
            Runnable work = job;
            if (work == null) {
                LockSupport.park();
            } else {
                job = null;
                work.run();
            }
        }
    }
}
