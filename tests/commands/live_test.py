"""Runs `highwater live --text` as a user would: live_test.py PROGRAM."""
import re
import signal
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

PROGRAM = str(Path(sys.argv.pop(1)).resolve())
FLOOD = ["--ignore-writability", "--read-rate", "0", "--write-rate", "4M", "--memory-cap", "300k", "--seconds", "60"]


class Live(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(suffix=" with space")))

    def run_program(self, *arguments: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run([PROGRAM, *arguments], cwd=self.folder, capture_output=True, text=True, timeout=120)

    def test_ignoring_writability_stops_at_the_cap_and_saves_a_trace_that_opens(self) -> None:
        run = self.run_program("live", "--text", *FLOOD, "-o", "a.hwtrace")
        self.assertEqual((run.returncode, run.stderr), (0, ""))
        self.assertRegex(run.stdout, r"\d  unwritable\n")
        pending = re.findall(r"Stopped at the memory cap, with ([\d,]+) bytes", run.stdout)
        self.assertAlmostEqual(int(pending[0].replace(",", "")), 300 * 1024, delta=100_000)
        self.assertIn("unwritable", self.run_program("show", "a.hwtrace", "--text").stdout)

    def test_interrupt_ends_it_with_a_summary(self) -> None:
        with subprocess.Popen([PROGRAM, "live", "--text", "--seconds", "60"], stdout=subprocess.PIPE, text=True) as run:
            assert run.stdout
            run.stdout.readline()
            run.send_signal(signal.SIGINT)
            self.assertIn("The producer wrote", run.stdout.read())
        self.assertEqual(run.returncode, 0)

    def test_bad_options_name_their_cause_and_spare_the_output_file(self) -> None:
        kept = self.folder / "kept.hwtrace"
        kept.write_text("old")
        for arguments, cause in [
            (["--low-mark", "70000", "-o", kept.name], "the low mark is 70000"),
            (["--message-size", "0"], "the message size is 0"),
            (["--write-rate", "fast"], "--write-rate"),
            (["--high-mark", "8G"], "--high-mark"),
            (["--seconds", "-1"], "--seconds"),
            (["--seconds", "nan"], "--seconds"),
            (["--memory-cap", "1k"], "above the high mark"),
            (["-o", "/dev/null/a.hwtrace"], "Not a directory"),
        ]:
            run = self.run_program("live", "--text", *arguments)
            self.assertEqual((run.returncode, run.stdout), (2, ""), arguments)
            self.assertIn(cause, run.stderr)
        self.assertEqual(kept.read_text(), "old")


unittest.main()
