"""The files of each format version in tests/fixtures/ open whole."""
import json
import shutil
import unittest

from program import ROOT, ProgramTest, contents_of

FIXTURES = ROOT / "tests/fixtures/version-1"


class Version1(ProgramTest):
    def test_scenario_gives_its_transcript(self):
        self.assertEqual(self.output_of("transcript", FIXTURES / "every-line.scenario"),
                         (FIXTURES / "every-line.transcript").read_text())

    def test_trace_keeps_every_line_and_key(self):
        original = [json.loads(line) for line in (FIXTURES / "run.hwtrace").read_text().splitlines()]
        saved = [json.loads(line) for line in
                 self.output_of("record", FIXTURES / "run.hwtrace", "-o", "/dev/stdout").splitlines()]
        self.assertEqual(saved[0]["title"], original[0]["title"])
        for kinds in (lambda kind: kind == "site", lambda kind: kind == "frame",
                      lambda kind: kind not in ("site", "frame")):
            self.assertEqual([line for line in saved[1:] if kinds(line["kind"])],
                             [line for line in original[1:] if kinds(line["kind"])])

        events = sum(line["kind"] not in ("site", "frame") for line in original[1:])
        story, _ = self.output_of("show", FIXTURES / "run.hwtrace", "--text", "--every-event").split("\nAt the end")
        self.assertEqual(story.splitlines()[-1].split()[0], str(events))

    def test_workspace_keeps_its_progress_and_its_files(self):
        workspace = shutil.copytree(FIXTURES / "workspace", self.folder / "workspace")
        listing = self.output_of("lessons")
        self.assertRegex(listing, r"(?m)^  1 .* done\n  2 .* 2 of 12 tests pass$")
        self.assertRegex(listing, r"(?m)^  0 .* \(optional\)$")
        self.assertRegex(listing, "Next: .* show 2")

        self.assertIn("Hint 2 of 3", self.output_of("hint", "2"))
        before, after = contents_of(FIXTURES / "workspace"), contents_of(workspace)
        wanted = json.loads(before["progress.json"])["lessons"]
        wanted["02-three-pointers"]["hints_shown"] += 1
        self.assertEqual(json.loads(after["progress.json"])["lessons"], wanted)
        for name in before:
            self.assertTrue("progress" in name or after[name] == before[name], name)


class Version2(ProgramTest):
    TRACE = ROOT / "tests/fixtures/version-2/run.hwtrace"

    def test_scenarios_give_their_transcripts(self):
        for name in ("every-line", "held-back"):
            self.assertEqual(self.output_of("transcript", self.TRACE.with_name(f"{name}.scenario")),
                             self.TRACE.with_name(f"{name}.transcript").read_text())

    def test_trace_keeps_every_line_and_key(self):
        saved = self.output_of("record", self.TRACE, "-o", "/dev/stdout")
        self.assertEqual([json.loads(line) for line in saved.splitlines()],
                         [json.loads(line) for line in self.TRACE.read_text().splitlines()])

    def test_what_the_agent_saved_gives_its_diagnosis(self):
        for name, rules in (("samples", ["ignores-backpressure", "peer-stalled"]),
                            ("recording", ["ignores-backpressure"])):
            run = self.run_program("diagnose", self.TRACE.with_name(f"{name}.hwtrace"), "--format", "json")
            report = json.loads(run.stdout)
            self.assertEqual((run.stderr, [finding["rule"] for finding in report["findings"]]), ("", rules))
            self.assertRegex(report["channels"][0]["writers"][0]["frames"][0], r"^Faults\.publish")

    def test_story_tells_the_checkpoint_once_and_calls_the_unknown_unknown(self):
        story = self.output_of("show", self.TRACE, "--text").split("\nAt the end")[0].splitlines()
        self.assertRegex(story[1], r'finds 3 channels.*"client" holds most.*665,104.*really held 2,657,168')
        self.assertRegex(story[-1], r"list unknown  pending 700,000 \(unwritable\)  sent unknown")

    def test_version_1_that_is_saved_anew_claims_no_more_than_it_recorded(self):
        saved = self.output_of("record", FIXTURES / "run.hwtrace", "-o", "/dev/stdout")
        header = json.loads(saved.splitlines()[0])
        self.assertIn("counter", header["recorded"])
        self.assertEqual({"holdings", "reads", "waits", "timers"} & set(header["recorded"]), set())
        self.assertNotIn("time", header)


unittest.main()
