package highwater.agent.record;

import java.util.function.LongSupplier;

/** A socket's send buffer. Only a rig that scripts the socket can know of it. Internal. */
public final class Kernel {
    final long capacity;
    final LongSupplier held;

    public Kernel(long capacity, LongSupplier held) {
        this.capacity = capacity;
        this.held = held;
    }
}
