package lesson19;

import highwater.trial.Memory;
import io.netty.buffer.ByteBuf;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Makes an endpoint's messages, as "order 3.....", and counts them. */
final class Source {
    final String item;
    final int size;
    int made;
    private final Memory memory;

    Source(Memory memory, String item, int size) {
        this.memory = memory;
        this.item = item;
        this.size = size;
    }

    ByteBuf make(int number) {
        made++;
        return memory.bufferOf(textOf(number));
    }

    ByteBuf makeNext() {
        return make(made);
    }

    /** For a message that does not start as a buffer of the shop's. */
    String nextText() {
        return textOf(made++);
    }

    String textOf(int number) {
        String start = item + " " + number;
        return start + ".".repeat(size - start.length());
    }

    String textOfFirst(int count) {
        return IntStream.range(0, count).mapToObj(this::textOf).collect(Collectors.joining());
    }
}
