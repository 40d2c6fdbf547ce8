package lesson11;

import io.netty.channel.DefaultMessageSizeEstimator;
import io.netty.channel.MessageSizeEstimator;

/** For ChannelOption.MESSAGE_SIZE_ESTIMATOR. */
final class InvoiceEstimator implements MessageSizeEstimator {
    @Override
    public Handle newHandle() {
        Handle usual = DefaultMessageSizeEstimator.DEFAULT.newHandle();
        return message -> message instanceof Invoice invoice
                ? invoice.size()
                : usual.size(message);
    }
}
