package lesson14;

import highwater.rig.ScriptedSocket;
import io.netty.channel.DefaultFileRegion;
import java.io.File;
import java.io.IOException;
import java.nio.channels.WritableByteChannel;

/** A part of any size that takes no memory. Its file is never opened. */
final class Attachment extends DefaultFileRegion {
    private long transferred;

    Attachment(long size) {
        super(new File("attachment"), 0, size);
    }

    @Override
    public long transferTo(WritableByteChannel socket, long position) throws IOException {
        long taken = ((ScriptedSocket) socket).accept("sendfile", count() - position);
        transferred += taken;
        return taken;
    }

    @Override
    public long transferred() {
        return transferred;
    }
}
