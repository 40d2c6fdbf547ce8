"""Writes heap dumps of a small Netty service with no JVM. As a program, it fills a folder with seeds for the fuzzer."""
import struct
import sys
from pathlib import Path

SECRET = b"SECRET-PAYLOAD"
TYPES = {"L": (2, None), "Z": (4, "?"), "B": (8, "b"), "I": (10, "i"), "J": (11, "q")}
CONTEXT = "~channel/AbstractChannelHandlerContext"
# Each has its superclass and its fields. "~" is Netty's package, and a field with no type is a reference.
CLASSES = {
    "java/lang/Object": "",
    "java/lang/String": "- value coder:B",
    "java/lang/Thread": "- name threadStatus:I",
    "java/net/InetSocketAddress": "- holder",
    "java/net/InetSocketAddress$InetSocketAddressHolder": "- addr port:I",
    "java/net/InetAddress": "- holder",
    "java/net/Inet6Address": "java/net/InetAddress holder6",
    "java/net/InetAddress$InetAddressHolder": "- address:I",
    "java/net/Inet6Address$Inet6AddressHolder": "- ipaddress",
    "java/util/AbstractCollection": "-",
    "java/util/ArrayDeque": "java/util/AbstractCollection elements",
    "java/util/LinkedList": "java/util/AbstractCollection first",
    "java/util/LinkedList$Node": "- item next",
    "~buffer/ByteBuf": "- readerIndex:I writerIndex:I array",
    "~channel/AbstractChannel": "- unsafe pipeline config eventLoop registered:Z remoteAddress",
    "~channel/embedded/EmbeddedChannel": "~channel/AbstractChannel",
    "~channel/AbstractChannel$AbstractUnsafe": "- outboundBuffer",
    "~channel/ChannelOutboundBuffer": "- channel flushedEntry unflushedEntry flushed:I totalPendingSize:J unwritable:I",
    "~channel/ChannelOutboundBuffer$Entry": "- next msg progress:J total:J pendingSize:I",
    "~channel/DefaultChannelConfig": "- autoRead:I writeBufferLowWaterMark:I writeBufferHighWaterMark:I",
    "~channel/DefaultChannelPipeline": "- head channel",
    "~channel/DefaultChannelPromise": "- channel",
    CONTEXT: "- next pipeline",
    "~channel/DefaultChannelHandlerContext": f"{CONTEXT} handler",
    f"{CONTEXT}$AbstractWriteTask": "- ctx msg size:I next",
    "~util/concurrent/SingleThreadEventExecutor": "- taskQueue thread",
    "~util/internal/MpscLinkedQueue": "- headRef",
    "~util/internal/MpscLinkedQueue$DefaultNode": "- value next",
    "com/acme/Outbox": "- letters session",
    "com/acme/Row": "- cells",
}
IN_SELECTOR = ["sun/nio/ch/EPoll.wait", "~channel/nio/NioEventLoop.select", "java/lang/Thread.run"]
IN_A_QUERY = ["java/lang/Thread.sleep", "com/acme/Orders.query", "~channel/nio/NioEventLoop.run"]


class Dump:
    """Its fields are those of Netty 4.0, the one release that no real dump of the tests has."""

    def __init__(self, id_size=8, package="io/netty/"):
        self.id_size, self.package = id_size, package
        self.last_id = 0x1000
        self.symbols, self.class_ids = {}, {}
        self.records, self.class_items, self.items, self.roots = [], [], [], []

    def new_id(self):
        self.last_id += 16
        return self.last_id

    def ids(self, *numbers):
        return b"".join(number.to_bytes(self.id_size, "big") for number in numbers)

    def symbol(self, text):
        if text not in self.symbols:
            self.symbols[text] = self.new_id()
            self.records.append((1, self.ids(self.symbols[text]) + text.encode()))
        return self.symbols[text]

    def class_id(self, short_name):
        name = short_name.replace("~", self.package)
        if name not in self.class_ids:
            self.class_ids[name] = number = self.new_id()
            self.records.append((2, struct.pack(">I", number) + self.ids(number) + bytes(4)
                                 + self.ids(self.symbol(name))))
            parent, fields = self.declared(short_name)
            self.class_items.append(
                b"\x20" + self.ids(number) + bytes(4) + self.ids(parent and self.class_id(parent) or 0, 0, 0, 0, 0, 0)
                + struct.pack(">IHHH", 0, 0, 0, len(fields))
                + b"".join(self.ids(self.symbol(field)) + bytes([TYPES[kind][0]]) for field, kind in fields))
        return self.class_ids[name]

    @staticmethod
    def declared(name):
        parent, *fields = CLASSES.get(name, "-").split() or [""]
        return "java/lang/Object" if parent == "-" else parent, [(field + ":L").split(":")[:2] for field in fields]

    def new(self, name, at=None, /, **values):
        data, ancestor = b"", name
        while ancestor:
            ancestor, fields = self.declared(ancestor)
            for field, kind in fields:
                value = values.get(field, 0)
                data += self.ids(value) if kind == "L" else struct.pack(">" + TYPES[kind][1], value)
        return self.add(at, b"\x21", self.ids(self.class_id(name)) + struct.pack(">I", len(data)) + data)

    def add(self, at, tag, body):
        at = at or self.new_id()
        self.items.append(tag + self.ids(at) + bytes(4) + body)
        return at

    def bytes(self, data):
        return self.add(None, b"\x23", struct.pack(">IB", len(data), 8) + data)

    def deque(self, elements):
        body = struct.pack(">I", len(elements)) + self.ids(self.class_id("[Ljava/lang/Object;"), *elements)
        return self.new("java/util/ArrayDeque", elements=self.add(None, b"\x22", body))

    def linked_list(self, elements):
        node = 0
        for element in elements:
            node = self.new("java/util/LinkedList$Node", item=element, next=node)
        return self.new("java/util/LinkedList", first=node)

    def buffer(self, size, sent=0):
        return self.new("~buffer/ByteBuf", readerIndex=sent, writerIndex=size, array=self.bytes(SECRET))

    def address(self, host, port):
        if len(host) == 4:
            holder = self.new("java/net/InetAddress$InetAddressHolder", address=struct.unpack(">i", host)[0])
            address = self.new("java/net/InetAddress", holder=holder)
        else:
            holder = self.new("java/net/Inet6Address$Inet6AddressHolder", ipaddress=self.bytes(host))
            address = self.new("java/net/Inet6Address", holder6=holder)
        holder = self.new("java/net/InetSocketAddress$InetSocketAddressHolder", addr=address, port=port)
        return self.new("java/net/InetSocketAddress", holder=holder)

    def loop(self, at, name, stack, tasks=0):
        text = self.new("java/lang/String", value=self.bytes(name.encode("utf-16-le")), coder=1)
        thread = self.new("java/lang/Thread", name=text)
        frames = [self.new_id() for _ in stack]
        for frame, call in zip(frames, stack):
            type_name, method = call.split(".")
            self.records.append((4, self.ids(frame, self.symbol(method), 0, self.symbol("A.java"))
                                 + struct.pack(">Ii", self.class_id(type_name), 7)))
        self.records.append((5, struct.pack(">III", thread, 0, len(frames)) + self.ids(*frames)))
        self.roots.append(b"\x08" + self.ids(thread) + struct.pack(">II", 0, thread))
        taken = self.new("~util/internal/MpscLinkedQueue$DefaultNode", next=tasks)
        queue = self.new("~util/internal/MpscLinkedQueue", headRef=taken)
        return self.new("~util/concurrent/SingleThreadEventExecutor", at, thread=thread, taskQueue=queue)

    def channel(self, loop, address, flushed=0, pending=None, handler=0, kind="AbstractChannel", registered=True,
                is_ring=False, progress=0):
        """It has so many flushed entries of 8,000 bytes, and has sent 500, or `progress`. Gives its head's context."""
        channel, pipeline = self.new_id(), self.new_id()
        entries = [self.new_id() for _ in range(flushed)]
        pending = 8000 * flushed if pending is None else pending
        buffer = self.new("~channel/ChannelOutboundBuffer", channel=channel, flushedEntry=entries[0] if entries else 0,
                          flushed=flushed, totalPendingSize=pending, unwritable=pending > 65_536)
        context = self.new(CONTEXT, pipeline=pipeline)
        if handler:
            context = self.new("~channel/DefaultChannelHandlerContext", pipeline=pipeline, next=context,
                               handler=handler)
        head = self.new(CONTEXT, pipeline=pipeline, next=context)
        config = self.new("~channel/DefaultChannelConfig", autoRead=1, writeBufferLowWaterMark=32_768,
                          writeBufferHighWaterMark=65_536)
        self.new("~channel/" + kind, channel, eventLoop=loop, registered=registered, remoteAddress=address,
                 unsafe=self.new("~channel/AbstractChannel$AbstractUnsafe", outboundBuffer=buffer), config=config,
                 pipeline=self.new("~channel/DefaultChannelPipeline", pipeline, head=head, channel=channel))
        for entry, following in zip(entries, [*entries[1:], entries[0] if is_ring else 0]):
            self.new("~channel/ChannelOutboundBuffer$Entry", entry, next=following, total=8000, pendingSize=8000,
                     msg=self.buffer(8000, sent=500 if entry == entries[0] else 0),
                     progress=progress if entry == entries[0] else 0)
        return head

    def file(self, arrange=lambda classes, objects: classes + objects, segment_items=50, has_lengths=True):
        """With no `segment_items` it is version 1.0.1, whose heap is one record."""
        def record(tag, body, length=None):
            return struct.pack(">BII", tag, 0, len(body) if length is None else length) + body

        items = arrange(self.class_items, list(self.items)) + self.roots
        data = b"JAVA PROFILE 1.0.%d\0" % (2 if segment_items else 1) + struct.pack(">IQ", self.id_size, 0)
        data += b"".join(record(*each) for each in self.records)
        if not segment_items:
            return data + record(0x0C, b"".join(items))
        for start in range(0, len(items), segment_items):
            data += record(0x1C, b"".join(items[start:start + segment_items]), None if has_lengths else 0)
        return data + record(0x2C, b"")


def service(dump, messages=40):
    """Three faults, a healthy channel, and two that are dead."""
    def peer(port):
        return dump.address(bytes([10, 0, 0, 200]), port)

    idle, blocked = dump.loop(dump.new_id(), "loop-一", IN_SELECTOR), dump.new_id()
    dump.channel(idle, peer(1), flushed=messages)
    dump.channel(idle, dump.address(bytes(15) + b"\1", 2), flushed=2)
    letters = dump.linked_list([dump.buffer(9000) for _ in range(messages)])
    dump.channel(idle, peer(3), handler=dump.new("com/acme/Outbox", letters=letters, session=dump.new("com/acme/Row")))
    head, task = dump.channel(blocked, peer(4), pending=8 * messages), 0
    for _ in range(messages):
        row = dump.new("com/acme/Row", cells=dump.bytes(SECRET.ljust(250 * messages)))
        task = dump.new(f"{CONTEXT}$AbstractWriteTask", ctx=head, msg=row, size=8, next=task)
    dump.loop(blocked, "loop-二", IN_A_QUERY, task)
    dump.new(f"{CONTEXT}$AbstractWriteTask", size=99)  # A spare in a pool.
    dump.channel(idle, peer(5), flushed=messages, registered=False)
    dump.channel(0, 0, flushed=messages, kind="embedded/EmbeddedChannel")
    return dump


if __name__ == "__main__":
    for size in 4, 8:
        Path(sys.argv[1], f"ids-of-{size}").write_bytes(service(Dump(size), messages=3).file())
