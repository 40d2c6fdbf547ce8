"""A service that was not written for us: ZooKeeper as Debian ships it, with a client that stops reading."""
import socket
import struct
import threading
import time
import unittest

from jvms import JvmTest, channel_of, java, output_of, rules_on

JARS = ["zookeeper", "netty-codec", "netty-resolver", "jctools-core", "slf4j-simple"]  # The first names the rest.
CREATE, GET_DATA = 1, 4


def sized(data):
    return struct.pack(">i", len(data)) + data


class Client:
    def __init__(self, port):
        self.socket = socket.socket()
        self.socket.settimeout(20)
        self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 16_384)
        self.requests = 0
        try:
            self.socket.connect(("127.0.0.1", port))
            self.socket.sendall(sized(struct.pack(">iqiqi", 0, 0, 60_000, 0, 16) + bytes(17)))
            self.receive()
        except (OSError, struct.error):
            self.socket.close()
            raise
        self.address = "127.0.0.1:%d" % self.socket.getsockname()[1]

    def send(self, operation, body):
        self.requests += 1
        self.socket.sendall(sized(struct.pack(">ii", self.requests, operation) + body))

    def receive(self):
        with self.socket.makefile("rb", 0) as stream:
            left, = struct.unpack(">i", stream.read(4))
            while left > 0:
                left -= len(stream.read(left) or bytes(left))

    def ask_for_the_node(self):
        self.send(GET_DATA, sized(b"/large") + b"\0")


class ZooKeeper(JvmTest):
    def connect(self, port):
        for _ in range(120):
            try:
                client = Client(port)
                self.addCleanup(client.socket.close)
                return client
            except (OSError, struct.error):
                time.sleep(0.25)
        self.fail(self.log.read_text())

    def test_client_that_stops_reading(self):
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        (self.folder / "zoo.cfg").write_text(f"dataDir=data\nclientPortAddress=127.0.0.1\nclientPort={port}\n")
        classes = ":".join(f"/usr/share/java/{jar}.jar" for jar in JARS)
        server = self.start(java(), "-cp", classes, "-Dzookeeper.admin.enableServer=false",
                            "-Dzookeeper.serverCnxnFactory=org.apache.zookeeper.server.NettyServerCnxnFactory",
                            "org.apache.zookeeper.server.ZooKeeperServerMain", "zoo.cfg")
        reader, deaf = self.connect(port), self.connect(port)
        open_to_all = struct.pack(">ii", 1, 31) + sized(b"world") + sized(b"anyone")
        reader.send(CREATE, sized(b"/large") + sized(bytes(100_000)) + open_to_all + bytes(4))
        reader.receive()
        for _ in range(300):
            deaf.ask_for_the_node()
        stop = threading.Event()

        def go_on():
            for _ in range(300):
                deaf.ask_for_the_node()
                reader.ask_for_the_node()
                reader.receive()
                if stop.wait(0.05):
                    return

        traffic = threading.Thread(target=go_on)
        traffic.start()
        try:
            time.sleep(1)
            live = self.diagnose(server.pid)
        finally:
            stop.set()
            traffic.join()
        output_of("jattach", server.pid, "dumpheap", self.folder / "heap.hprof")
        dump = self.diagnose("heap.hprof")

        for report, rules in (dump, ["ignores-backpressure"]), (live, ["ignores-backpressure", "peer-stalled"]):
            culprit = report["channels"][0]
            self.assertEqual((culprit["remote"], rules_on(report, culprit)), (deaf.address, rules))
            self.assertGreater(culprit["bytes"]["flushed"], 20_000_000)
            self.assertEqual({finding["channel"] for finding in report["findings"]}, {culprit["id"]})
            self.assertEqual(rules_on(report, channel_of(report, reader.address)), [])
        self.assertRegex(live["channels"][0]["writers"][0]["frames"][0],
                         r"^org\.apache\.zookeeper\.server\.NettyServerCnxn\.sendBuffer\(NettyServerCnxn\.java:\d+\)$")


if __name__ == "__main__":
    unittest.main()
