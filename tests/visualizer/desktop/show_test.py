"""Runs `show` and the export with no display: show_test.py PROGRAM."""
import json
import os
import pty
import struct
import subprocess
import sys
import tempfile
import unittest
import zlib
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
PROGRAM = str(Path(sys.argv.pop(1)).resolve())
NO_DISPLAY = {name: value for name, value in os.environ.items()
              if name not in ("DISPLAY", "WAYLAND_DISPLAY", "NO_COLOR")}


def chunks_of(png: bytes) -> list[tuple[bytes, bytes]]:
    chunks = []
    rest = png.removeprefix(b"\x89PNG\r\n\x1a\n")
    while rest:
        (length,) = struct.unpack_from(">I", rest)
        body, check, rest = rest[4:8 + length], rest[8 + length:12 + length], rest[12 + length:]
        assert struct.pack(">I", zlib.crc32(body)) == check
        chunks.append((body[:4], body[4:]))
    return chunks


def seconds_of(png: bytes) -> float:
    delays = [struct.unpack_from(">HH", body, 20) for kind, body in chunks_of(png) if kind == b"fcTL"]
    return sum(float(ticks) / float(ticks_a_second) for ticks, ticks_a_second in delays)


class Show(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(suffix=" with space")))
        (self.folder / "a.scenario").write_text("app write-flush 1000\nloop run\n")

    def run_program(self, *arguments: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run([PROGRAM, *arguments], cwd=self.folder, env=NO_DISPLAY, stdin=subprocess.DEVNULL,
                              capture_output=True, text=True, timeout=120)

    def picture(self, *arguments: str) -> bytes:
        run = self.run_program("show", "--png", "out.png", "--size", "640x360", *arguments)
        self.assertEqual(run.returncode, 0, run.stderr)
        return (self.folder / "out.png").read_bytes()

    def test_with_no_display_the_lesson_comes_as_text(self) -> None:
        run = self.run_program()
        self.assertEqual(run.returncode, 0)
        self.assertIn("no display", run.stderr)
        self.assertIn("A write is not a send", run.stdout)

    def test_with_no_display_a_live_run_comes_as_text(self) -> None:
        run = self.run_program("live", "--read-rate", "0", "--write-rate", "10M", "--ignore-writability",
                               "--memory-cap", "100k")
        self.assertEqual(run.returncode, 0)
        self.assertIn("no display", run.stderr)
        self.assertIn("Stopped at the memory cap", run.stdout)

    def test_text_follows_the_release(self) -> None:
        self.assertIn("1,000 + 96 bytes", self.run_program("show", "a.scenario", "--text").stdout)
        self.assertIn("now costs 1,000 bytes",
                      self.run_program("show", "a.scenario", "--text", "--netty", "4.0.29").stdout)

    def test_a_terminal_gets_colour_unless_it_is_turned_off(self) -> None:
        (self.folder / "b.scenario").write_text("")
        for extra, wanted in ({}, True), ({"NO_COLOR": "1"}, False):
            ours, theirs = pty.openpty()
            subprocess.run([PROGRAM, "show", "b.scenario", "--text"], cwd=self.folder, env=NO_DISPLAY | extra,
                           stdout=theirs, check=True)
            self.assertEqual(b"\x1b[" in os.read(ours, 65536), wanted)
            os.close(ours)
            os.close(theirs)

    def test_picture_has_its_size_and_shows_its_event(self) -> None:
        early = self.picture("a.scenario", "--at", "15")
        chunks = dict(chunks_of(early))
        self.assertEqual(struct.unpack_from(">II", chunks[b"IHDR"]), (640, 360))
        self.assertEqual(len(zlib.decompress(chunks[b"IDAT"])), (640 * 4 + 1) * 360)
        self.assertEqual(self.picture("a.scenario", "--at", "15"), early)
        self.assertNotEqual(self.picture("a.scenario", "--at", "16"), early)

    def test_picture_of_a_diagnosis_is_not_that_of_the_stage(self) -> None:
        self.run_program("record", "a.scenario", "-o", "a.hwtrace")
        for file in "a.scenario", "a.hwtrace":
            self.assertNotEqual(self.picture(file, "--diagnose"), self.picture(file))

    def test_picture_of_a_lesson_leaves_no_workspace(self) -> None:
        self.assertNotEqual(self.picture("1", "--page", "1"), self.picture("1", "--page", "2"))
        self.assertFalse((self.folder / "workspace").exists())

    def test_animation_has_the_frames_that_it_announces(self) -> None:
        chunks = chunks_of(self.picture("a.scenario", "--stage-only", "--at", "14", "--until", "17"))
        frames = Counter(kind for kind, _ in chunks)[b"fcTL"]
        self.assertEqual(struct.unpack_from(">I", dict(chunks)[b"acTL"]), (frames,))
        self.assertGreater(frames, 6)

    def test_animation_lasts_as_long_as_is_asked(self) -> None:
        film = self.picture("a.scenario", "--stage-only", "--parts", "buffer,gauge", "--at", "11", "--until", "30",
                            "--seconds", "5")
        self.assertAlmostEqual(seconds_of(film), 5, delta=0.1)

    def test_the_readmes_animation_lasts_about_fifteen_seconds(self) -> None:
        self.assertAlmostEqual(seconds_of((ROOT / "assets/back-pressure.png").read_bytes()), 15, delta=1)

    def test_bad_usage_names_its_cause(self) -> None:
        (self.folder / "bad.scenario").write_text("loop flsuh\n")
        (self.folder / "bad.hwtrace").write_text("hello\n")
        (self.folder / "crowded.hwtrace").write_text('{"format":"hwtrace","version":1}\n' + "".join(
            f'{{"kind":"flush_called","channel":{channel}}}\n' for channel in range(1, 250_002)))
        for arguments, cause in [
            (["99"], "no file, lesson, program or running process"),
            (["1", "--page", "99", "--png", "x.png"], "--page 99"),
            (["1", "--netty", "4.2.7"], "applies to a scenario"),
            (["1", "--diagnose"], "--diagnose needs a scenario"),
            (["a.scenario", "--diagnose", "--at", "3"], "excludes"),
            (["a.scenario", "--page", "1"], "applies to a lesson"),
            (["a.scenario", "--png", "x.png", "--at", "9999"], "--at 9999: the run has"),
            (["a.scenario", "--png", "x.png", "--at", "-1"], "--at"),
            (["a.scenario", "--png", "x.png", "--size", "100000x5"], "WIDTHxHEIGHT"),
            (["a.scenario", "--png", "x.png", "--parts", "buffer,guage"], "guage not in"),
            (["a.scenario", "--png", "x.png", "--seconds", "5"], "requires --until"),
            (["a.scenario", "--png", "a.scenario"], "choose another name"),
            (["bad.scenario", "--png", "x.png"], "bad.scenario:1:"),
            (["bad.hwtrace"], "bad.hwtrace:1:"),
            (["crowded.hwtrace"], "crowded.hwtrace:250002: the trace has more than 250000 channels"),
        ]:
            with self.subTest(arguments):
                run = self.run_program("show", *arguments)
                self.assertEqual(run.returncode, 2)
                self.assertIn(cause, run.stderr)
        self.assertFalse((self.folder / "x.png").exists())

    def test_chrome_export_has_tracks_a_counter_and_arrows_across_threads(self) -> None:
        self.run_program("record", "a.scenario", "-o", "a.hwtrace")
        self.assertEqual(self.run_program("record", "a.hwtrace", "--format", "chrome", "-o", "a.json").returncode, 0)
        events = json.loads((self.folder / "a.json").read_text())["traceEvents"]
        threads = {event["tid"]: event["args"]["name"] for event in events if event.get("name") == "thread_name"}
        self.assertEqual([(event["ph"], threads[event["tid"]]) for event in events if event["ph"] in "sf"],
                         [("s", "app"), ("f", "loop")])
        self.assertEqual([event["args"]["pending"] for event in events if event["ph"] == "C"], [1032, 0, 1096, 0])
        for thread in threads:
            phases = Counter(event["ph"] for event in events if event.get("tid") == thread)
            self.assertEqual(phases["B"], phases["E"])
            # No order is left to the viewer's sorting, and no slice reaches past the next record.
            slices = [event for event in events if event.get("tid") == thread and event["ph"] in "BXE"]
            for earlier, later in zip(slices, slices[1:]):
                self.assertLess(earlier["ts"] + earlier.get("dur", 0), later["ts"])


unittest.main()
