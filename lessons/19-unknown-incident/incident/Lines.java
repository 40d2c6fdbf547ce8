package lesson19;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import java.nio.charset.StandardCharsets;

/** All that the shop and its clients send is lines: a number, and then dots up to the line's size. */
final class Lines {
    private Lines() {}

    static byte[] bytesOf(int number, int size) {
        String start = Integer.toString(number);
        return (start + ".".repeat(size - start.length() - 1) + "\n").getBytes(StandardCharsets.US_ASCII);
    }

    static ByteBuf bufferOf(ByteBufAllocator allocator, int number, int size) {
        return allocator.directBuffer(size).writeBytes(bytesOf(number, size));
    }

    /** -1 if it starts with none. */
    static int numberOf(String line) {
        String start = line.substring(0, Math.max(line.indexOf('.'), 0));
        return start.matches("\\d{1,9}") ? Integer.parseInt(start) : -1;
    }
}
