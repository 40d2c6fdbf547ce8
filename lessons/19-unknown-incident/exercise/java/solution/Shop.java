package lesson19;

import io.netty.buffer.*;
import io.netty.channel.*;
import io.netty.channel.group.*;
import io.netty.util.concurrent.EventExecutor;
import java.util.*;

/**
 * The endpoints of a web shop. Each has a port of its own, and all share one event loop. The shop promises:
 *
 * <ol>
 *   <li>Each client gets all that is meant for it, once and in order, however slowly it reads: this shop has no
 *       deadlines. Only a screen that is behind may miss a price list.
 *   <li>For a client that does not read, the shop holds no more than the high mark and a message or two.
 *   <li>A client that does read never waits for a timer, or for another client.
 *   <li>A client that has gone costs nothing more.
 * </ol>
 *
 * Keep the classes, their constructors and {@code publish} as they are declared, and the channels' settings as they are.
 * A request is a line of text, and reaches its handler as a String. Backend.java describes where the data comes from.
 */
final class Shop {
    private Shop() {}

    /** Sends the whole catalogue to a partner's search engine. */
    static final class CatalogueExport extends ChannelInboundHandlerAdapter {
        private final Backend.Products products;

        CatalogueExport(Backend.Products products) {
            this.products = products;
        }

        @Override
        public void channelActive(ChannelHandlerContext ctx) {
            sendProducts(ctx);
        }

        @Override
        public void channelWritabilityChanged(ChannelHandlerContext ctx) {
            ctx.executor().execute(() -> sendProducts(ctx));
        }

        private void sendProducts(ChannelHandlerContext ctx) {
            while (ctx.channel().isWritable() && products.hasNext()) {
                ctx.write(products.next());
            }
            ctx.flush();
        }
    }

    /** Shows the prices on the screens in the branches. Each list replaces the last, so a screen that is behind may miss some. */
    @ChannelHandler.Sharable
    static final class PriceBoard extends ChannelInboundHandlerAdapter {
        private final ChannelGroup screens;

        PriceBoard(EventExecutor executor) {
            screens = new DefaultChannelGroup(executor);
        }

        @Override
        public void channelActive(ChannelHandlerContext ctx) {
            screens.add(ctx.channel());
        }

        /** The pricing thread calls this. */
        void publish(ByteBuf prices) {
            screens.writeAndFlush(prices, Channel::isWritable);
        }
    }

    /**
     * Passes a seller's photos on to the image store, over a connection that is this seller's alone. The store may send
     * replies, which nobody needs. Like any blocking server, it reads nothing while it waits to send one.
     */
    static final class PhotoUpload extends ChannelInboundHandlerAdapter {
        private final Channel store;

        PhotoUpload(Channel store) {
            this.store = store;
        }

        @Override
        public void channelActive(ChannelHandlerContext sellerContext) {
            store.closeFuture().addListener(closed -> sellerContext.close());
            store.pipeline().addLast(new ChannelInboundHandlerAdapter() {
                @Override
                public void channelWritabilityChanged(ChannelHandlerContext ctx) {
                    sellerContext.channel().config().setAutoRead(store.isWritable());
                }
            });
        }

        @Override
        public void channelRead(ChannelHandlerContext ctx, Object bytes) {
            store.writeAndFlush(bytes);
        }

        @Override
        public void channelInactive(ChannelHandlerContext ctx) {
            store.writeAndFlush(Unpooled.EMPTY_BUFFER).addListener(ChannelFutureListener.CLOSE);
        }
    }

    /** Tells a till how many of an article are in stock. A till may ask again before it has its answer. */
    static final class StockQuery extends SimpleChannelInboundHandler<String> {
        private final Backend.Warehouse warehouse;

        StockQuery(Backend.Warehouse warehouse) {
            this.warehouse = warehouse;
        }

        @Override
        protected void channelRead0(ChannelHandlerContext ctx, String article) {
            ctx.write(warehouse.stockOf(article));
        }

        @Override
        public void channelReadComplete(ChannelHandlerContext ctx) {
            ctx.flush();
        }

        @Override
        public void channelWritabilityChanged(ChannelHandlerContext ctx) {
            ctx.channel().config().setAutoRead(ctx.channel().isWritable());
        }
    }

    /** Streams the scans of all parcels to a carrier. */
    static final class ParcelTracking extends ChannelInboundHandlerAdapter {
        private final Backend.Scans scans;

        ParcelTracking(Backend.Scans scans) {
            this.scans = scans;
        }

        @Override
        public void channelActive(ChannelHandlerContext ctx) {
            scans.subscribe(scan -> ctx.writeAndFlush(scan));
        }

        @Override
        public void channelWritabilityChanged(ChannelHandlerContext ctx) {
            scans.setPaused(!ctx.channel().isWritable());
        }

        @Override
        public void channelInactive(ChannelHandlerContext ctx) {
            scans.cancel();
        }
    }

    /** Charges for one basket, sends the receipt, and hangs up. */
    static final class Checkout extends SimpleChannelInboundHandler<String> {
        private final Backend.Payments payments;

        Checkout(Backend.Payments payments) {
            this.payments = payments;
        }

        @Override
        protected void channelRead0(ChannelHandlerContext ctx, String basket) {
            payments.charge(basket).thenAccept(receipt -> {
                ctx.writeAndFlush(receipt).addListener(ChannelFutureListener.CLOSE);
            });
        }
    }

    /** Sends a customer's app all of their orders. */
    static final class OrderHistory extends ChannelInboundHandlerAdapter {
        private final Backend.Orders orders;
        private int next;

        OrderHistory(Backend.Orders orders) {
            this.orders = orders;
        }

        @Override
        public void channelActive(ChannelHandlerContext ctx) {
            sendOrders(ctx);
        }

        @Override
        public void channelWritabilityChanged(ChannelHandlerContext ctx) {
            ctx.executor().execute(() -> sendOrders(ctx));
        }

        private void sendOrders(ChannelHandlerContext ctx) {
            while (ctx.channel().isWritable() && next < orders.count()) {
                ctx.writeAndFlush(orders.get(next++));
            }
        }
    }

    /** Sends one invoice, and hangs up. */
    static final class InvoiceDownload extends SimpleChannelInboundHandler<String> {
        private final Backend.Archive archive;

        InvoiceDownload(Backend.Archive archive) {
            this.archive = archive;
        }

        @Override
        protected void channelRead0(ChannelHandlerContext ctx, String number) {
            ctx.writeAndFlush(archive.invoice(number)).addListener(ChannelFutureListener.CLOSE);
        }
    }
}
