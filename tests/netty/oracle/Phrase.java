import java.util.List;

/** What follows a step's first word: [CHANNEL] WORDS [xN] [GUARD]. The channel and the guard may be empty. */
record Phrase(String channel, List<String> words, int times, List<String> guard) {
    static Phrase of(List<String> all) {
        int start = isChannel(all.get(0)) ? 1 : 0;
        int end = all.size();
        List<String> guard = end > 2 && List.of("if", "while").contains(all.get(end - 2)) ? all.subList(end - 2, end) : List.of();
        end -= guard.size();
        int times = all.get(end - 1).matches("x\\d+") ? Integer.parseInt(all.get(--end).substring(1)) : 1;
        return new Phrase(start == 1 ? all.get(0) : "", all.subList(start, end), times, guard);
    }

    static boolean isChannel(String word) {
        return word.matches("all|c\\d+");
    }

    String verb() {
        return words.get(0);
    }

    String last() {
        return words.get(words.size() - 1);
    }

    long number() {
        return Long.parseLong(last());
    }
}
