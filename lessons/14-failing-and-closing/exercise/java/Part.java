package lesson14;

import io.netty.util.AbstractReferenceCounted;
import io.netty.util.ReferenceCounted;
import java.util.List;
import java.util.stream.IntStream;

/** A part of the statements that the tests and the incident send. */
final class Part extends AbstractReferenceCounted {
    static final int SIZE = 1000;

    /** Empty in a part that cannot be encoded. */
    final String text;

    private Part(String text) {
        this.text = text;
    }

    /** Parts count from 1, and {@code bad} is the one that cannot be encoded. */
    static List<ReferenceCounted> statement(int count, int bad, int size) {
        return IntStream.rangeClosed(1, count)
                .<ReferenceCounted>mapToObj(number -> new Part(number == bad ? "" : textOf(number, size))).toList();
    }

    static List<ReferenceCounted> statement(int count) {
        return statement(count, 0, SIZE);
    }

    static String textOf(int number, int size) {
        String start = "part " + number;
        return start + ".".repeat(size - start.length());
    }

    boolean isBad() {
        return text.isEmpty();
    }

    @Override public Part touch(Object hint) { return this; }
    @Override protected void deallocate() {}
}
