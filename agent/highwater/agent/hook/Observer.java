package highwater.agent.hook;

/** Hears of every Point, on the service's own threads. Whatever it throws goes no further than the hook. */
public interface Observer {
    void at(Point point, Object owner, Object subject, long number);

    /** It has thrown, and so has missed something. This must not allocate. */
    void hasFailed();
}
