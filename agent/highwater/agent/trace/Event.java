package highwater.agent.trace;

/** One line of a trace. It holds numbers and names, and never an object of the service. */
public final class Event {
    final Teller about;
    final Kind kind;
    final Object[] values;

    Event(Teller about, Kind kind, Object[] values) {
        this.about = about;
        this.kind = kind;
        this.values = values;
    }

    public long time() {
        return about.time;
    }
}
