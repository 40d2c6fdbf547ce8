package lesson16;

import io.netty.channel.Channel;

/** The method of a gate that a worker calls. */
interface Waiting {
    boolean awaitWritable(Channel channel) throws InterruptedException;

    /** No test interrupts a thread. */
    default boolean letsThrough(Channel channel) {
        try {
            return awaitWritable(channel);
        } catch (InterruptedException interrupted) {
            throw new IllegalStateException(interrupted);
        }
    }
}
