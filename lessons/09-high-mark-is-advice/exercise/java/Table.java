package lesson09;

import highwater.trial.Memory;
import io.netty.buffer.ByteBuf;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The rows that the tests and the incident export. */
final class Table implements Rows {
    static final int ROW_SIZE = 1000;

    final Memory memory = new Memory();
    final int count;
    Runnable beforeFetch = () -> {};
    int fetched;

    Table(int count) {
        this.count = count;
    }

    @Override
    public boolean hasNext() {
        return fetched < count;
    }

    @Override
    public ByteBuf next() {
        beforeFetch.run();
        return memory.bufferOf(textOf(fetched++));
    }

    String fetchedText() {
        return IntStream.range(0, fetched).mapToObj(Table::textOf).collect(Collectors.joining());
    }

    private static String textOf(int row) {
        String start = "row " + row;
        return start + ".".repeat(ROW_SIZE - start.length());
    }
}
