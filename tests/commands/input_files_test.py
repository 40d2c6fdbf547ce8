"""Scenarios and traces open gzipped and from a pipe; any other file is told what it is."""
import gzip
import io
import lzma
import os
import re
import tarfile
import unittest
import zipfile

from program import HEADER, ROOT, ProgramTest

SCENARIO = "app write 1000\napp flush\nloop run\n"
STACK = (b"io.netty.util.internal.OutOfDirectMemoryError: failed to allocate 16777216 byte(s)\n"
         b"\tat io.netty.buffer.PoolArena.allocate(PoolArena.java:227)\n")
LOG = b"2024-05-01 10:15:02.113 WARN  [nioEventLoopGroup-3-1] c.e.Export - write failed\n"
READERS = [["transcript", "x"], ["show", "x"], ["show", "--text", "x.gz"],
           ["record", "-o", "out", "x"], ["show", "--png", "out", "x"]]
SERVICE = "lessons/in-your-service.md"


def zipped(text):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("a.scenario", text)
    return packed.getvalue()


def tarred():
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w") as archive:
        archive.addfile(tarfile.TarInfo("a.scenario"))
    return packed.getvalue()


class Inputs(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("a.scenario", SCENARIO)
        self.trace = self.bytes_of("record", "a.scenario", "-o", "-")
        self.story = self.bytes_of("show", "a.scenario", "--text")

    def bytes_of(self, *arguments, **options):
        run = self.run_program(*arguments, text=False, **options)
        self.assertEqual((run.returncode, run.stderr), (0, b""))
        return run.stdout

    def save(self, name, data):
        (self.folder / name).write_bytes(data)
        return name


class Opening(Inputs):
    def test_gzipped_trace_by_any_name_and_in_several_parts(self):
        parts = gzip.compress(self.trace[:999]) + gzip.compress(self.trace[999:])
        for name in "a.hwtrace.gz", "a.hwtrace", "a":
            self.assertEqual(self.bytes_of("show", self.save(name, parts), "--text"), self.story)

    def test_trace_from_a_pipe(self):
        for data in self.trace, gzip.compress(self.trace):
            for name in "-", "/dev/stdin":
                piped = dict(stdin=None, input=data)
                self.assertEqual(self.bytes_of("show", name, "--text", **piped), self.story)
                self.assertEqual(self.bytes_of("record", name, "-o", "-", **piped), self.trace)
            reader, writer = os.pipe()
            with open(reader), open(writer, "wb") as pipe:
                pipe.write(data)
                pipe.close()
                told = self.bytes_of("show", f"/dev/fd/{reader}", "--text", pass_fds=[reader])
            self.assertEqual(told, self.story)

    def test_picture_of_a_piped_trace(self):
        picture = ["--png", "-", "--size", "400x300", "--stage-only"]
        self.assertEqual(self.bytes_of("show", "-", *picture, stdin=None, input=self.trace),
                         self.bytes_of("show", self.save("a.hwtrace", self.trace), *picture))

    def test_scenario_gzipped_or_piped(self):
        wanted = self.bytes_of("transcript", "a.scenario")
        packed = gzip.compress(SCENARIO.encode())
        self.assertEqual(self.bytes_of("transcript", "-", stdin=None, input=packed), wanted)
        self.assert_refused(["transcript", self.save("cut.gz", packed[:-4])], "ends before")

    def test_gzipped_trace_that_is_cut_off_or_damaged(self):
        packed = gzip.compress(self.trace)
        story = self.output_of("show", self.save("cut.gz", packed[:-100]), "--text")
        self.assertIn("ends too early", story)
        self.assertIn("Step 1: app write 1000", story)
        damaged = packed[:-8] + bytes(8)
        self.assert_refused(["show", self.save("bad.gz", damaged), "--text"], "is damaged")

    def test_trace_whose_numbers_have_points(self):
        pointed = re.sub(rb'":(-?\d+)([,}])', rb'":\1.0\2', self.trace)
        self.assertEqual(self.bytes_of("show", self.save("t", pointed), "--text"), self.story)

    def test_empty_pipe_is_remarked_on(self):
        run = self.run_program("show", "-", "--text", stdin=None, input="")
        self.assertEqual(run.returncode, 0)
        self.assertIn("standard input:1: warning: the file is empty", run.stderr)

    def test_limits_count_unpacked_bytes(self):
        self.save("s.gz", gzip.compress(b"#" * 999 + b"\n") * 17_000)
        self.assert_refused(["transcript", "s.gz"], "at most 16777216 bytes")
        self.save("t.gz", gzip.compress(HEADER.encode() + b" " * 100_000))
        self.assert_refused(["show", "t.gz", "--text"], "t.gz:2: the line is longer")


class WrongSorts(Inputs):
    def samples(self):
        chrome = self.bytes_of("record", "a.scenario", "--format", "chrome", "-o", "-")
        return [
            (b"\0\x12portable heap dump\0\0\0\6", "a heap dump of OpenJ9's", SERVICE),
            (b" num     #instances         #bytes  class name\n   1:  90  8640  [B\n",
             "a histogram", SERVICE),
            (b'2024-05-01 10:15:02\nFull thread dump OpenJDK 64-Bit Server VM:\n\n"main" #1\n',
             "a Java thread dump", SERVICE),
            (STACK, "a Java stack trace", SERVICE),
            (LOG + STACK, "a log", SERVICE),
            (b"[0.012s][info][gc] Using G1\n", "a log", SERVICE),
            (b'{"@timestamp":"2024-05-01","level":"WARN"}\n', "a log", SERVICE),
            (b"FLR\0\0\2", "a Java Flight Recorder file", SERVICE),
            (b"public class A {\n  void a() {\n    ctx.flush();\n  }\n}\n", "source code", "check"),
            ((ROOT / "examples/producer.cpp").read_bytes(), "source code", "docs/scenarios.md"),
            (b"\xCA\xFE\xBA\xBE\0\0", "a compiled program", "docs/scenarios.md"),
            (self.bytes_of("transcript", "a.scenario"), "a transcript", "the scenario"),
            (self.story, "a narration", "the scenario"),
            (chrome, "in Chrome's trace format", "Perfetto"),
            (HEADER.replace("{", "{\n  ").encode(), "a trace that was laid out", "on each line"),
            (self.trace.replace(b"\n", b"\r"), "a trace that was laid out", "a line feed"),
            (b"```json\n" + self.trace, "a trace that was laid out", "starts with its header"),
            (b'{"lessons": {}}\n', "JSON, but not a trace", "docs/trace-format.md"),
            ((ROOT / "assets/races.png").read_bytes(), "a picture", "--png"),
            (zipped(SCENARIO), "an archive", "Unpack"),
            (tarred(), "an archive", "Unpack"),
            (lzma.compress(self.trace), "an archive", "Unpack"),
            (SCENARIO.encode("utf-16"), "UTF-16", "UTF-8"),
            (b"\1\2\0\3", "a binary file", "docs/scenarios.md"),
            (b"name,bytes\n" + b"export,1000\n" * 20, "text, but not a scenario", "docs/"),
        ]

    def test_each_is_told_what_it_is_and_where_to_turn(self):
        for data, sort, turn in self.samples():
            with self.subTest(sort):
                self.save("x", data)
                self.save("x.gz", gzip.compress(data))
                for *command, name in READERS:
                    run = self.run_program(*command, name)
                    self.assertEqual((run.returncode, run.stdout), (2, ""))
                    self.assertRegex(run.stderr, f"^{name} is {sort}.*{turn}.*\n$")
                self.assertFalse((self.folder / "out").exists())

    def test_zero_byte_in_a_scenario_is_cited(self):
        self.write("s", "app flush\nloop\0run\napp flush\n")
        self.assert_refused(["transcript", "s"], "s:2: the line holds a zero byte")

    def test_every_page_that_is_pointed_at_exists(self):
        words = (ROOT / "visualizer/text/file_words.hpp").read_text()
        pages = set(re.findall(r"[\w/-]+\.md", words))
        self.assertIn(SERVICE, pages)
        self.assertEqual([page for page in pages if not (ROOT / page).exists()], [])

    def test_trace_for_a_scenario_and_the_reverse(self):
        self.assert_refused(["transcript", self.save("t", self.trace)], "t is a trace, and here")
        self.assert_refused(["transcript", "-"], "standard input is a trace", stdin=None,
                            input=self.trace.decode())
        self.write("s.hwtrace", SCENARIO)
        self.assert_refused(["show", "s.hwtrace", "--text"], "s.hwtrace is a scenario")

    def test_scenario_is_one_whatever_its_name_or_its_comments(self):
        quoted = b"".join(b"# " + line for line in (LOG + STACK).splitlines(keepends=True))
        self.save("a.log", quoted * 400 + SCENARIO.encode())
        self.assertEqual(self.output_of("transcript", "a.log"),
                         self.output_of("transcript", "a.scenario"))


unittest.main()
