"""Plays lesson 19 as a learner would: each fault must show a symptom, and diagnose must lead to its handler."""
import contextlib
import os
import re
import shutil
import signal
import subprocess
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
PROGRAM = ROOT / "build/highwater"
SOLUTION = ROOT / "lessons/19-unknown-incident/exercise/java/solution/Shop.java"
PAGE = "PAGE: the shop has"

# For each seed, its symptoms; and for each fault the look that finds it, the rule, the handler and the line.
# The export writes all in its channel's first moment, so the samples name no line of it.
SEEDS = {
    1: ([PAGE, "from a till"],
        [("samples", "reads-while-blocked", "PhotoUpload", "store.writeAndFlush(bytes)"),
         ("samples", "never-flushed", "StockQuery", "ctx.write(warehouse")]),
    2: ([PAGE, "from an accountant"],
        [("samples", "hidden-queue", "ParcelTracking", "due.remove()"),
         ("recording", "close-loses-data", "InvoiceDownload", "archive.invoice(number)"),
         ("recording", "close-loses-data", "InvoiceDownload", "ctx.close()")]),
    3: ([PAGE, "from a till", "from a branch's screen"],
        [("samples", "ignores-backpressure", "PriceBoard", "screens.writeAndFlush(prices)"),
         ("samples", "blocked-loop", "Checkout", ".join()")]),
    4: ([PAGE, "from a customer's app"],
        [("samples", "ignores-backpressure", "CatalogueExport", None),
         ("recording", "reentrant-write", "OrderHistory", "orders.get(next)")]),
}

# What a seed's samples must say, and must not.
CLUES = {
    1: (["auto-read is OFF for this channel, but ON for the source", "unflushed never-flushed", "channelReadComplete"],
        ["ignores-backpressure"]),
    2: (["the field `due` of Shop$ParcelTracking", "Pause whatever fills that field"], []),
}


def highwater(*arguments):
    return subprocess.run([PROGRAM, *map(str, arguments)], capture_output=True, text=True, timeout=120)


def findings_in(report):
    """By rule. A finding does not repeat what an earlier one has said of its channel, so that is added to it."""
    findings, by_channel = {}, {}
    for rule, text in re.findall(r"^(?:PROBLEM|NOTE) (\S+): .*\n((?:  .*\n)+)", report, re.MULTILINE):
        channel = text.split()[0]
        by_channel[channel] = by_channel.get(channel, "") + text
        findings[rule] = findings.get(rule, "") + by_channel[channel]
    return findings


class OnCall(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(suffix=" with space")))

    def file_in(self, workspace):
        return self.folder / workspace / "java/src/lesson19/Shop.java"

    def repair(self, workspace):
        self.file_in(workspace).parent.mkdir(parents=True)
        shutil.copy(SOLUTION, self.file_in(workspace))

    def read_until(self, process, *wanted):
        said = ""
        while not all(each in said for each in wanted):
            line = process.stdout.readline()
            self.assertTrue(line, f"{wanted} never came:\n{said}")
            said += line
        return said

    @contextlib.contextmanager
    def incident(self, workspace, seed):
        """It ends with Ctrl-C, which must leave no JVM behind."""
        with subprocess.Popen([PROGRAM, "incident", "--seed", str(seed), "--seconds", "90", "--workspace",
                               self.folder / workspace], stdout=subprocess.PIPE, text=True,
                              preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as process:
            try:
                jvm = re.findall(r"is process (\d+)", self.read_until(process, "Ctrl-C stops"))[0]
                yield process, jvm
            finally:
                process.send_signal(signal.SIGINT)
                process.wait()
        self.assertEqual(process.returncode, -signal.SIGINT)
        self.assertFalse(Path("/proc", jvm).exists())

    def look_at(self, jvm):
        samples = highwater("diagnose", jvm)
        trace = self.folder / f"{jvm}.hwtrace"
        self.assertEqual(highwater("record", jvm, "-o", trace).returncode, 0)
        return {"samples": samples.stdout, "recording": highwater("diagnose", trace).stdout}

    def play(self, seed):
        symptoms, faults = SEEDS[seed]
        with self.incident(str(seed), seed) as (process, jvm):
            self.read_until(process, *symptoms)
            reports = self.look_at(jvm)
        said = " ".join(reports["samples"].split())
        clues, false_leads = CLUES.get(seed, ([], []))
        self.assertEqual([each for each in clues + false_leads if each in said], clues, reports["samples"])
        self.assertNotRegex(said, r"from Shop\$StockQuery\.channelRead0", "a bridge method is named")
        lines = self.file_in(str(seed)).read_text().splitlines()
        for look, rule, handler, code in faults:
            finding = findings_in(reports[look]).get(rule, "")
            self.assertIn(f"Shop${handler}", finding, f"{rule}, with seed {seed}:\n{reports[look]}")
            if code:
                named = [lines[int(number) - 1] for number in re.findall(r"Shop\.java:(\d+)", finding)]
                self.assertIn(code, "\n".join(named))
        accused = set(re.findall(r"Shop\$(\w+)", "".join(text for report in reports.values()
                                                         for text in findings_in(report).values())))
        # A blocked loop makes tasks pile up on whichever channel waits for it.
        if all(rule != "blocked-loop" for _, rule, _, _ in faults):
            self.assertEqual(accused, {handler for _, _, handler, _ in faults}, reports)
        else:
            blocked = re.search(r"^PROBLEM blocked-loop: .*\n((?:  .*\n)+)", reports["samples"], re.MULTILINE)[1]
            self.assertNotIn("written by", blocked)
            self.assertNotRegex(reports["samples"], r"MB .* flushed +blocked-loop")

    def test_each_fault_has_a_symptom_and_is_found(self):
        with ThreadPoolExecutor(len(SEEDS)) as pool:
            list(pool.map(self.play, SEEDS))

    def test_healthy_shop_has_no_symptom_and_is_accused_of_nothing(self):
        self.repair("healthy")
        with self.incident("healthy", 1) as (process, jvm):
            reports = self.look_at(jvm)
            self.assertNotRegex(self.read_until(process, "No page and no complaint"), "PAGE|COMPLAINT")
        for report in reports.values():
            self.assertIn("Nothing wrong was found", report)

    def test_a_kill_is_not_blamed_on_memory(self):
        self.repair("killed")
        with subprocess.Popen([PROGRAM, "incident", "--seconds", "60", "--workspace", self.folder / "killed"],
                              stdout=subprocess.PIPE, text=True) as process:
            os.kill(int(re.findall(r"is process (\d+)", self.read_until(process, "Ctrl-C stops"))[0]), signal.SIGTERM)
            self.assertIn("stopped by a signal", process.stdout.read())

    def test_it_ends_by_itself_and_its_status_is_its_verdict(self):
        self.repair("healthy")
        self.repair("mistyped")
        self.file_in("mistyped").write_text(SOLUTION.read_text().replace("ctx.flush()", "ctx.flsuh()"))
        self.repair("next")
        cases = [("healthy", 1, 0, "It had no symptom, but some take"), ("mistyped", 1, 1, "cannot find `flsuh`"),
                 ("next", 2, 1, "(?s)Your work is kept in .*Shop.java.backup.*It is not healthy yet")]
        with ThreadPoolExecutor(len(cases)) as pool:
            runs = pool.map(lambda case: highwater("incident", "--workspace", self.folder / case[0], "--seed", case[1],
                                                   "--seconds", 2), cases)
        for run, (_, _, status, said) in zip(runs, cases):
            self.assertEqual(run.returncode, status, run.stdout + run.stderr)
            self.assertRegex(run.stdout, said)
        self.assertEqual(self.file_in("next").with_suffix(".java.backup").read_text(), SOLUTION.read_text())


if __name__ == "__main__":
    unittest.main()
