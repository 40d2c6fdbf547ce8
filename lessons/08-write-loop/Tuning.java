import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.ChannelOption;

final class Tuning {
    static void configure(ServerBootstrap server) {
        server.childOption(ChannelOption.WRITE_SPIN_COUNT, 16);
        server.childOption(ChannelOption.SO_SNDBUF, 256 * 1024);
    }
}
