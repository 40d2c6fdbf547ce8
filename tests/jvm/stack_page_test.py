"""What lessons/your-stack.md says of HTTP/2, on real Netty."""
import re
import unittest

from jvms import ROOT, JvmTest, output_of, rules_on

PAGE = (ROOT / "lessons/your-stack.md").read_text()
FIRST_WINDOW = 65_535
FRAME_BYTES = 16_384


def rows_of_the_page():
    """The frames written, what the codec holds, what the stream counts, and whether it is writable."""
    rows = re.findall(r"^\| (\d+) \| (\d+) \| (\d+) \| (Yes|No) \|$", re.sub(r"<!--.*?-->|,", "", PAGE), re.M)
    return [(*map(int, row[:3]), row[3] == "Yes") for row in rows]


class ShutWindow(JvmTest):
    def check(self, release):
        self.program = self.start(ROOT / "lessons/your-stack/record", "run.hwtrace", release)
        rows = rows_of_the_page()
        self.assertEqual(len(rows), 3)
        for frames, held, count, writable in rows:
            self.assertEqual(self.reading(), {"frames": frames, "received": FIRST_WINDOW, "count": count,
                                              "writable": writable, "changes": int(not writable),
                                              "parent_writable": True})
            self.assertEqual(held, frames * FRAME_BYTES - FIRST_WINDOW)
            if frames == rows[-1][0]:
                self.check_the_heap(held)
            print(file=self.program.stdin, flush=True)
        self.assertEqual(self.reading(), {"frames": frames, "received": frames * FRAME_BYTES, "count": 0,
                                          "writable": True, "changes": 2, "parent_writable": True})
        self.assert_finds_the_stream("run.hwtrace", held)

    def reading(self):
        line = self.program.stdout.readline()
        self.assertTrue(line, self.log.read_text())
        return {name: int(value) if value.isdigit() else value == "true"
                for name, value in re.findall(r"(\w+)=(\w+)", line)}

    def check_the_heap(self, held):
        histogram = output_of("jattach", self.program.pid, "inspectheap", "-live")
        self.assertRegex(histogram, r": +1 +\d+ +\S+\.DefaultHttp2ConnectionEncoder\$FlowControlledData\n")
        output_of("jattach", self.program.pid, "dumpheap", self.folder / "heap.hprof")
        self.assert_finds_the_stream("heap.hprof", held)

    def assert_finds_the_stream(self, file, held):
        report = self.diagnose(file)
        (connection,) = (channel for channel in report["channels"] if channel.get("holdings"))
        self.assertEqual(rules_on(report, connection), ["hidden-queue"])
        self.assertEqual([(each["handler"], each["place"], each["bytes"]) for each in connection["holdings"]],
                         [("Http2FrameCodec", "stream 1", held)])
        self.assertEqual(connection["pending"], 0)
        self.assertRegex(report["findings"][0]["repair"], r"the stream's own channel.*isReady\(\)")

    def test_4_1_118(self):
        self.check("4.1.118")

    def test_4_2_7(self):
        self.check("4.2.7")


if __name__ == "__main__":
    unittest.main()
