package highwater.schedule;

import java.util.ArrayList;
import java.util.List;

/** A run in numbered lines, one for each stretch of turns that a thread has in a row. */
final class Story {
    private static final int FIRST_DEEDS_TOLD = 5;
    private static final int LAST_DEEDS_TOLD = 7;
    private static final int MOST_DEEDS_TOLD = FIRST_DEEDS_TOLD + 1 + LAST_DEEDS_TOLD;
    private static final int EARLY_PREEMPTIONS_TOLD = 4;
    private static final int LAST_LINES_TOLD = 11;

    /** Most stories are never told, so their words are put together only then. */
    private record Deed(String text, String site, boolean isMinor) {
        Deed(String text, String site) {
            this(text, site, false);
        }

        @Override
        public String toString() {
            return site.isEmpty() ? text : text + " (" + site + ")";
        }
    }

    private static final class Stretch {
        final String thread;
        final List<Deed> deeds = new ArrayList<>();
        Deed ending;
        boolean endsInPreemption;

        Stretch(String thread) {
            this.thread = thread;
        }

        @Override
        public String toString() {
            List<String> told = new ArrayList<>();
            Deed before = new Deed("", "");
            for (Deed deed : List.copyOf(deeds)) {
                if (!deed.equals(before) && (!deed.isMinor || deeds.size() <= MOST_DEEDS_TOLD)) {
                    told.add(deed.site.equals(before.site) ? deed.text : deed.toString());
                    before = deed;
                }
            }
            if (told.size() > MOST_DEEDS_TOLD) {
                told.subList(FIRST_DEEDS_TOLD + 1, told.size() - LAST_DEEDS_TOLD).clear();
                told.set(FIRST_DEEDS_TOLD, "...");
            }
            String last = told.isEmpty() ? "runs a little" : told.remove(told.size() - 1);
            return thread + " " + (told.isEmpty() ? "" : String.join(", ", told) + " and ") + last + "."
                    + (ending == null ? "" : " It " + ending + ".");
        }
    }

    private final List<Stretch> stretches = new ArrayList<>();

    void beginStretch(Actor actor) {
        stretches.add(new Stretch(actor.name));
    }

    void add(String deed) {
        add(deed, "", false);
    }

    /** A long line leaves the minor deeds out. */
    void add(String deed, String site, boolean isMinor) {
        if (!deed.isEmpty() && !stretches.isEmpty()) {
            stretches.get(stretches.size() - 1).deeds.add(new Deed(deed, site, isMinor));
        }
    }

    /** Says why the thread does not go on. */
    void endStretch(Actor actor) {
        if (stretches.isEmpty()) {
            return;
        }
        Stretch stretch = stretches.get(stretches.size() - 1);
        stretch.endsInPreemption = actor.isReady();
        if (actor.next == null) {
            stretch.ending = new Deed("has finished", "");
        } else if (stretch.endsInPreemption) {
            stretch.ending = new Deed("is preempted just before it " + actor.next.action, actor.site);
        } else if (!actor.next.isIdle) {
            stretch.ending = new Deed(actor.next.whyNot.get(), actor.site);
        }
    }

    /** A race is decided where a thread is preempted, so those lines stay, however long before the end they are. */
    @Override
    public String toString() {
        List<Stretch> all = List.copyOf(stretches);
        StringBuilder text = new StringBuilder();
        int preemptions = 0;
        boolean isSkipping = false;
        for (int index = 0; index < all.size(); index++) {
            boolean isDecisive = all.get(index).endsInPreemption && ++preemptions <= EARLY_PREEMPTIONS_TOLD;
            boolean isTold = isDecisive || index + LAST_LINES_TOLD >= all.size();
            text.append(isTold ? (index + 1) + ". " + all.get(index) + "\n" : isSkipping ? "" : "...\n");
            isSkipping = !isTold;
        }
        return text.toString();
    }
}
