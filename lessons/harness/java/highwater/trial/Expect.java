package highwater.trial;

import io.netty.channel.WriteBufferWaterMark;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** What tests are written with. The first line of a failure says what was seen, and the rest names the rule. */
public final class Expect {
    private Expect() {}

    /** "Pending: wanted 1,096, but got 0." and then {@code why}. */
    public static void expect(String what, Object actual, Object wanted, String why) {
        expectThat(shown(actual).equals(shown(wanted)),
                () -> what + ": wanted " + shown(wanted) + ", but got " + shown(actual) + ".\n" + why);
    }

    public static void expect(String what, Object actual, Object wanted) {
        expect(what, actual, wanted, "");
    }

    public static void expectThat(boolean holds, String otherwise) {
        expectThat(holds, () -> otherwise);
    }

    public static void expectThat(boolean holds, Supplier<String> otherwise) {
        Attempt.current().throwIfFailed();
        if (!holds) {
            throw failure(otherwise.get());
        }
    }

    /** For throwing. */
    public static Failure failure(String message) {
        return Attempt.current().fail(new Failure(Failure.Kind.FAILED, message, 0, ""));
    }

    /** A number with its commas; "nothing" for no text. */
    public static String shown(Object value) {
        if (value instanceof Integer || value instanceof Long) {
            return String.format(Locale.ROOT, "%,d", value);
        }
        return String.valueOf(value).isEmpty() ? "nothing" : String.valueOf(value);
    }

    /** It follows the check's seed, and may be either bound. A verdict must be the same under every seed. */
    public static int anyBetween(int low, int high) {
        return (int) Attempt.current().numbers.nextLong(low, high + 1L);
    }

    public static int[] anySizes(int count, int least, int most) {
        return IntStream.generate(() -> anyBetween(least, most)).limit(count).toArray();
    }

    /** A high mark between the two sizes, and a low mark in its upper three quarters. */
    public static WriteBufferWaterMark anyMarks(int leastHigh, int mostHigh) {
        int high = anyBetween(leastHigh, mostHigh);
        return new WriteBufferWaterMark(anyBetween(high / 4, high), high);
    }
}
