"""highwater diagnose, and the end of show --text."""
import json
import re
import unittest

from program import ROOT, ProgramTest

GALLERY = ROOT / "assets/gallery"
SICK = str(GALLERY / "ignores-backpressure.scenario")


class Diagnose(ProgramTest):
    def report_on(self, *arguments, status, **options):
        run = self.run_program("diagnose", *arguments, "--format", "json", **options)
        self.assertEqual((run.returncode, run.stderr), (status, ""))
        return json.loads(run.stdout)

    def test_json_has_the_documented_shape(self):
        report = self.report_on(SICK, status=1)
        self.assertEqual((report["format"], report["version"], report["cannot_tell"]), ("highwater-diagnosis", 1, []))
        self.assertEqual(report["channels"], [{
            "id": 1, "name": "channel 1", "local": None, "remote": None, "pending": 96 * 1096, "writable": False,
            "low_mark": 1024, "high_mark": 2048, "most_held": 100_000 - 4096,
            "bytes": {"tasks": 0, "handlers": 0, "unflushed": 0, "flushed": 100_000 - 4096}}])
        [finding] = report["findings"]
        self.assertEqual([finding[key] for key in ("rule", "severity", "channel", "lesson")],
                         ["ignores-backpressure", "problem", 1, 9])
        self.assertIn("94 more messages", finding["summary"])
        self.assertIn("pending: 105,216, or 51 times the high mark", finding["evidence"])
        self.assertIn("isWritable()", finding["repair"])

    def test_a_note_is_no_problem_and_the_service_has_no_channel(self):
        [finding] = self.report_on(str(GALLERY / "total-budget.scenario"), status=0)["findings"]
        self.assertEqual((finding["severity"], finding["channel"]), ("note", None))

    def test_a_healthy_run_says_so(self):
        self.write("fine.scenario", "app write-flush 100\nloop run\n")
        self.assertIn("No rule found anything wrong.", self.output_of("diagnose", "fine.scenario"))

    def test_what_it_saves_gets_the_same_diagnosis(self):
        first = self.report_on(SICK, "-o", "seen.hwtrace.gz", status=1)
        self.assertEqual(self.report_on("seen.hwtrace.gz", status=1), first)
        with open(self.folder / "seen.hwtrace.gz", "rb") as piped:
            self.assertEqual(self.report_on("-", status=1, stdin=piped), first)

    def test_a_trace_of_version_1_says_what_it_cannot_tell(self):
        trace = next((ROOT / "tests/fixtures/version-1").glob("*.hwtrace"))
        run = self.run_program("diagnose", str(trace), "--format", "json")
        report = json.loads(run.stdout)
        self.assertLessEqual({"unseen-failure", "lost-wakeup", "reads-while-blocked", "hidden-queue"},
                             {each["rule"] for each in report["cannot_tell"]})
        self.assertIsNone(report["channels"][0]["bytes"]["handlers"])

    def test_a_thousand_sick_channels_fit_one_screen(self):
        self.write("many.scenario", "channels 1000\nsndbuf 100\nwatermarks 10 20\nloop all write-flush 100 x9\n")
        run = self.run_program("diagnose", "many.scenario")
        self.assertLess(len(run.stdout.splitlines()), 35, run.stdout)
        self.assertIn("and 995 others", " ".join(run.stdout.split()))
        self.assertEqual(len(self.report_on("many.scenario", status=1)["findings"]), 1000)

    def test_a_channel_with_a_finding_is_listed_before_fuller_ones(self):
        self.write("till.scenario", "channels 9\nsndbuf 100\nloop c9 write 40\n"
                   + "".join(f"loop c{number} write-flush {number}000\n" for number in range(1, 8))
                   + "loop c8 write-flush 100000\nwait 2s\n")
        text = self.run_program("diagnose", "till.scenario").stdout
        self.assertEqual(re.findall(r"^  (c\d)  ", text, re.MULTILINE), ["c9", "c8", "c7", "c6", "c5"])
        self.assertIn("c8 has no finding (one large message).", text)
        self.assertIn("4 more channels hold 9,600 bytes, with no finding.", text)

    def test_what_a_handler_held_at_the_start_of_a_recording_still_leads_the_table(self):
        def state(channel, held, flushed):
            statements = [("channel_found", {"executor": "loop"}), ("marks_set", {"low": 8192, "high": 16384}),
                          ("handler_added", {"subject": channel, "name": "Tracking"}),
                          ("handler_holds", {"subject": channel, "messages": held // 1000, "bytes": held}),
                          ("bytes_found", {"place": "handlers", "messages": 0, "bytes": 0}),
                          ("bytes_found", {"place": "flushed", "messages": 1, "bytes": flushed})]
            return [{"kind": kind, "channel": channel, **keys} for kind, keys in statements]

        lines = [{"format": "hwtrace", "version": 2, "time": "real", "recorded": ["list", "marks", "counter"]},
                 {"kind": "checkpoint_began", "whole": True}, *state(1, 0, 15_000), *state(2, 7_890_000, 5000),
                 {"kind": "checkpoint_ended"},
                 {"kind": "pending_changed", "channel": 2, "new": 5096, "old": 5200}]
        self.write("late.hwtrace", "".join(json.dumps(line) + "\n" for line in lines))
        report = self.report_on("late.hwtrace", status=1)
        self.assertEqual(report["headline"], "channel 2 had 7.89 MB in its handlers when they were last looked into. "
                                             "Apart from that, at least 20 kB is waiting to be sent.")
        self.assertEqual([(each["id"], each.get("earlier_in_handlers")) for each in report["channels"]],
                         [(2, 7_890_000), (1, None)])
        self.assertIsNone(report["channels"][0]["bytes"]["handlers"])
        self.assertRegex(self.run_program("diagnose", "late.hwtrace").stdout,
                         r"channel 2 +was 7.89 MB +[\d,]+ +handlers +hidden-queue")

    def test_names_stay_text(self):
        name = "`a` {b} \"c\" %s \x1b[2J"
        events = [{"format": "hwtrace", "version": 2}, {"kind": "channel_opened", "channel": 2},
                  {"kind": "channel_opened", "channel": 1}, {"kind": "channel_named", "channel": 1, "name": name},
                  {"kind": "entry_created", "channel": 1, "subject": 1, "bytes": 5}]
        self.write("odd.hwtrace", "".join(json.dumps(event) + "\n" for event in events))
        shown = name.replace("\x1b", "?")
        self.assertIn(shown, self.output_of("diagnose", "odd.hwtrace"))
        self.assertEqual(self.report_on("odd.hwtrace", status=0)["channels"][0]["name"], shown)

    def test_bad_input_has_status_2(self):
        self.write("bad.scenario", "app wirte 5\n")
        self.assert_refused(["diagnose", "bad.scenario"], 'did you mean "write"')
        self.assert_refused(["diagnose", "missing.scenario"], "missing.scenario")
        self.assert_refused(["diagnose", SICK, "--format", "xml"], "--format")
        self.assert_refused(["diagnose", SICK, "-o", "-"], "standard output")
        self.assert_refused(["diagnose", SICK, "-o", "bad.scenario"], "bad.scenario")
        self.assertEqual((self.folder / "bad.scenario").read_text(), "app wirte 5\n")


class ShowText(ProgramTest):
    def test_repetition_is_folded_and_the_cause_comes_last(self):
        folded = self.output_of("show", SICK, "--text")
        self.assertLess(len(folded.splitlines()), 100)
        story, ending = folded.split("At the end")
        self.assertIn("the channel is unwritable", story)
        self.assertIn("--every-event", story)
        self.assertIn("pending 105,216 (unwritable)", ending)
        self.assertIn("PROBLEM ignores-backpressure", ending)

    def test_an_option_gives_every_event_and_folding_only_leaves_some_out(self):
        def numbered(text):
            return [line for line in text.split("At the end")[0].splitlines() if line.split()[:1] and
                    line.split()[0].isdigit() and "left out" not in line]

        for scenario in GALLERY.glob("*.scenario"):
            whole = numbered(self.output_of("show", str(scenario), "--text", "--every-event"))
            self.assertEqual([int(line.split()[0]) for line in whole], list(range(1, len(whole) + 1)))
            folded = self.output_of("show", str(scenario), "--text")
            self.assertLessEqual(set(numbered(folded)), set(whole))
            self.assertLess(len(folded.splitlines()), 220, scenario)


if __name__ == "__main__":
    unittest.main()
