import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.PooledByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.util.ResourceLeakDetector;
import io.netty.util.internal.PlatformDependent;
import java.util.Scanner;

/** Netty's side of the benchmark: port_writer.cpp, step for step. One run for each line of input. */
public final class NettyWriter extends ChannelInboundHandlerAdapter {
    private final long messages;
    private final byte[] payload;
    private final long flushEvery;
    private final boolean crossThread;
    private long written;
    private long unflushed;
    private boolean isWriting;

    private NettyWriter(Scanner line) {
        messages = line.nextLong();
        payload = new byte[line.nextInt()];
        flushEvery = line.nextLong();
        crossThread = line.nextInt() != 0;
    }

    @Override
    public void channelActive(ChannelHandlerContext context) {
        resume(context.channel());
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) {
        if (context.channel().isWritable()) {
            resume(context.channel());
        }
    }

    private void writeFromThisThread(Channel channel) throws InterruptedException {
        while (written < messages) {
            writeWhileWritable(channel);
            synchronized (this) {
                while (written < messages && !channel.isWritable()) {
                    wait();
                }
            }
        }
    }

    private void resume(Channel channel) {
        if (crossThread) {
            synchronized (this) {
                notify();
            }
        } else if (!isWriting) {
            isWriting = true;
            writeWhileWritable(channel);
            isWriting = false;
        }
    }

    private void writeWhileWritable(Channel channel) {
        while (written < messages && channel.isWritable()) {
            ChannelFuture promise = channel.write(channel.alloc().directBuffer(payload.length).writeBytes(payload));
            if (++written == messages) {
                promise.addListener(ChannelFutureListener.CLOSE);
            }
            if (++unflushed == flushEvery || written == messages || !channel.isWritable()) {
                unflushed = 0;
                channel.flush();
            }
        }
    }

    private static <T> Class<? extends T> typeOf(String name, Class<T> base) throws ClassNotFoundException {
        return Class.forName("io.netty.channel." + name).asSubclass(base);
    }

    public static void main(String[] arguments) throws InterruptedException, ReflectiveOperationException {
        if (!PlatformDependent.hasUnsafe()) {
            throw new IllegalStateException("without sun.misc.Unsafe, Netty would not be at its best");
        }
        ResourceLeakDetector.setLevel(ResourceLeakDetector.Level.DISABLED);
        // By name, since Debian's Netty, against which this is compiled, has no epoll.
        boolean isEpoll = arguments[0].equals("epoll");
        String loopType = isEpoll ? "epoll.EpollEventLoopGroup" : "nio.NioEventLoopGroup";
        String channelType = isEpoll ? "epoll.EpollSocketChannel" : "socket.nio.NioSocketChannel";
        EventLoopGroup loop = typeOf(loopType, EventLoopGroup.class).getConstructor(int.class).newInstance(1);
        try (Scanner input = new Scanner(System.in)) {
            while (input.hasNext()) {
                input.next();
                int port = input.nextInt();
                NettyWriter writer = new NettyWriter(input);
                Channel channel = new Bootstrap().group(loop).channel(typeOf(channelType, Channel.class))
                        .option(ChannelOption.ALLOCATOR, PooledByteBufAllocator.DEFAULT)
                        .option(ChannelOption.TCP_NODELAY, true)
                        .handler(writer).connect("127.0.0.1", port).sync().channel();
                if (writer.crossThread) {
                    writer.writeFromThisThread(channel);
                }
                channel.closeFuture().sync();
                System.out.println("0 0");
            }
        } finally {
            loop.shutdownGracefully(0, 1, java.util.concurrent.TimeUnit.SECONDS);
        }
    }
}
