package lesson17;

import highwater.trial.Connection;
import highwater.trial.Trial;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.ssl.SslHandler;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.TrustManagerFactory;

/** A client with a real SslHandler, on the JDK's TLS 1.3. It has sent its hello, and the broker has yet to answer. */
final class TlsLink {
    private static final int RECORD_OVERHEAD = 38;
    private static final String PASSWORD = "for-this-run";
    private static SSLContext tls;

    final Connection client;
    private final Trial trial;

    TlsLink(Trial trial, WriteBufferWaterMark marks) throws IOException, InterruptedException, GeneralSecurityException {
        this.trial = trial;
        tls = tls != null ? tls : contextFor(newKey());
        client = trial.connect(4096, marks, handler(true));
        trial.readToTheEnd(client);
    }

    TlsLink(Trial trial) throws IOException, InterruptedException, GeneralSecurityException {
        this(trial, Trial.SMALL_MARKS);
    }

    void write(int count, int size) {
        for (int done = 0; done < count; done++) {
            client.channel.write(trial.memory.bufferOf("x".repeat(size)));
        }
        trial.settle();
    }

    void flush() {
        client.channel.flush();
        trial.settle();
    }

    void writeAndFlushEach(int count, int size) {
        for (int done = 0; done < count; done++) {
            client.channel.writeAndFlush(trial.memory.bufferOf("x".repeat(size)));
        }
        trial.settle();
    }

    /** The broker is a real SslHandler too, and the hello is all that it needs for its answer. */
    void finishHandshake() {
        EmbeddedChannel broker = new EmbeddedChannel(handler(false));
        broker.writeInbound(Unpooled.copiedBuffer(client.sentText(), StandardCharsets.ISO_8859_1));
        for (Object record : broker.outboundMessages()) {
            client.peerSends(((ByteBuf) record).toString(StandardCharsets.ISO_8859_1));
        }
        broker.finishAndReleaseAll();
        trial.settle();
    }

    /** SslHandler flushes all that it writes, so these are all the entries. */
    List<Integer> entrySizes() throws Exception {
        List<Integer> sizes = new ArrayList<>();
        client.channel.unsafe().outboundBuffer().forEachFlushedMessage(entry -> sizes.add(((ByteBuf) entry).readableBytes()));
        return sizes;
    }

    /** One record takes the room that is left. From then on every record stays in the outbound buffer. */
    void fillSocket() {
        writeAndFlushEach(1, (int) (client.socket.capacity - client.socket.held) - RECORD_OVERHEAD);
    }

    private static SslHandler handler(boolean isClient) {
        SSLEngine engine = tls.createSSLEngine();
        engine.setUseClientMode(isClient);
        engine.setEnabledProtocols(new String[] {"TLSv1.3"});
        engine.setEnabledCipherSuites(new String[] {"TLS_AES_128_GCM_SHA256"});
        return new SslHandler(engine);
    }

    private static SSLContext contextFor(KeyStore key) throws GeneralSecurityException {
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(key, PASSWORD.toCharArray());
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(key);
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
        return tls;
    }

    private static KeyStore newKey() throws IOException, InterruptedException, GeneralSecurityException {
        Path folder = Files.createTempDirectory("highwater-key");
        Path file = folder.resolve("broker.p12");
        try {
            Process keytool = new ProcessBuilder(Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
                    "-genkeypair", "-keyalg", "EC", "-dname", "CN=broker", "-validity", "1",
                    "-keystore", file.toString(), "-storepass", PASSWORD).redirectErrorStream(true).start();
            String said = new String(keytool.getInputStream().readAllBytes());
            if (keytool.waitFor() != 0) {
                throw new IOException("keytool made no key: " + said);
            }
            return KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
        } finally {
            Files.deleteIfExists(file);
            Files.delete(folder);
        }
    }
}
