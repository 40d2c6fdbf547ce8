import io.netty.channel.DefaultMessageSizeEstimator;
import io.netty.channel.MessageSizeEstimator;

record Invoice(byte[] body) {
    /** For ChannelOption.MESSAGE_SIZE_ESTIMATOR. */
    static final MessageSizeEstimator ESTIMATOR = () -> {
        var usual = DefaultMessageSizeEstimator.DEFAULT.newHandle();
        return message -> message instanceof Invoice invoice
                ? invoice.size()
                : usual.size(message);
    };

    int size() {
        return body.length;
    }
}
