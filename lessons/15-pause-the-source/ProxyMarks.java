package lesson15;

import static io.netty.channel.ChannelOption.WRITE_BUFFER_WATER_MARK;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.WriteBufferWaterMark;

final class ProxyMarks {
    /** Broken: the listening channel writes nothing, and hands no option down. */
    static void setOnTheListener(ServerBootstrap server, WriteBufferWaterMark marks) {
        server.option(WRITE_BUFFER_WATER_MARK, marks);
    }

    static void setOnEachClient(ServerBootstrap server, WriteBufferWaterMark marks) {
        server.childOption(WRITE_BUFFER_WATER_MARK, marks);
    }
}
