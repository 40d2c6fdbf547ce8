package highwater.agent.record;

import highwater.agent.trace.Kind;
import highwater.agent.trace.Teller;
import java.util.function.LongSupplier;

/** What only a rig can know of a channel whose socket it scripts. Internal. */
public final class RigChannel {
    private final String name;
    private final long sendBufferSize;
    private final LongSupplier held;

    /** The name may be empty. */
    public RigChannel(String name, long sendBufferSize, LongSupplier held) {
        this.name = name;
        this.sendBufferSize = sendBufferSize;
        this.held = held;
    }

    /** For a checkpoint. */
    void state(Teller teller) {
        long bytes = held.getAsLong();
        teller.tell(Kind.CHANNEL_NAMED, name, "", "");
        teller.tell(Kind.SEND_BUFFER_SET, sendBufferSize);
        teller.tell(Kind.BYTES_FOUND, "kernel", bytes == 0 ? 0 : Teller.UNKNOWN, bytes);
    }
}
