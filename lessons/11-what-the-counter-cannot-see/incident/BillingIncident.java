package lesson11;

import static highwater.trial.Expect.expect;
import static highwater.trial.Expect.expectThat;

import highwater.trial.Connection;
import highwater.trial.Trial;
import highwater.trial.Worker;
import io.netty.channel.DefaultMessageSizeEstimator;
import io.netty.channel.MessageSizeEstimator;
import io.netty.handler.ssl.SslHandler;
import java.security.NoSuchAlgorithmException;
import java.util.stream.IntStream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;

/** A hundred invoices of 10,000 bytes, from a sender on an executor of its own. */
final class BillingIncident {
    private final Trial trial = new Trial("");
    private final Worker worker = trial.addWorker();

    void broken() {
        Ledger blind = month();
        Connection client = connect(blind, DefaultMessageSizeEstimator.DEFAULT);
        worker.runAlone();
        expect("Invoices in tasks", blind.fetched, 52);
        expect("Pending, as tasks", client.pending(), 2080);
        trial.settle();
        expect("Pending, as entries", client.pending(), 524_992);

        Ledger weighed = month();
        client = connect(weighed, new InvoiceEstimator());
        trial.settle();
        expect("Invoices fetched with an estimator", weighed.fetched, 1);
        new LateAttachment().writeTo(client.channel.pipeline());
        trial.readToTheEnd(client);
        expect("Invoices fetched behind the attachment", weighed.fetched, 100);
        expect("Bytes sent", client.socket.sent, 10_000);
        expect("Pending behind the attachment", client.pending(), 0);
        setTheEstimatorTooLate();
    }

    void repaired() {
        Ledger ledger = month();
        Connection client = connect(ledger, DefaultMessageSizeEstimator.DEFAULT);
        worker.runAlone();
        expect("Invoices in tasks", ledger.fetched, 2);
        trial.settle();
        expect("Pending", client.pending(), 20_192);

        LateAttachment attachment = new LateAttachment();
        attachment.writeTo(client.channel.pipeline());
        trial.readToTheEnd(client);
        expect("Invoices behind the attachment", ledger.fetched - client.socket.sent / 10_000, 2);

        attachment.end();
        trial.readToTheEnd(client);
        expect("Invoices fetched", ledger.fetched, 100);
        expectThat(client.sentText().contentEquals(ledger.fetchedText), "The invoices did not go once each and in order");
        expect("Bytes in memory at the end", trial.memory.bytes(), 0);
    }

    private void setTheEstimatorTooLate() {
        Ledger ledger = month();
        trial.connect(4096, Trial.SMALL_MARKS, opened -> {
            SslHandler tls = new SslHandler(serverEngine());
            opened.channel.pipeline().addLast(tls).remove(tls);
            opened.channel.config().setMessageSizeEstimator(new InvoiceEstimator());
            opened.channel.pipeline().addLast(new InvoiceEncoder()).addLast(worker.executor(), new InvoiceSender(ledger));
        });
        worker.runAlone();
        expect("Invoices in tasks, with an estimator set after an SslHandler was added", ledger.fetched, 52);
    }

    private static SSLEngine serverEngine() {
        try {
            SSLEngine engine = SSLContext.getDefault().createSSLEngine();
            engine.setUseClientMode(false);
            return engine;
        } catch (NoSuchAlgorithmException missing) {
            throw new IllegalStateException(missing);
        }
    }

    private static Ledger month() {
        return new Ledger(IntStream.range(0, 100).map(number -> 10_000).toArray());
    }

    private Connection connect(Ledger ledger, MessageSizeEstimator estimator) {
        return trial.connect(4096, Trial.SMALL_MARKS, opened -> {
            opened.channel.config().setMessageSizeEstimator(estimator);
            opened.channel.pipeline().addLast(new InvoiceEncoder()).addLast(worker.executor(), new InvoiceSender(ledger));
        });
    }
}
