"""Runs the commands that play scenarios and schedules, as a user would."""
import unittest

from program import HEADER, ProgramTest


class Commands(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("a.scenario", "loop write 1000\n")

    def test_release_flag_changes_the_arithmetic(self):
        self.assertIn("pending=1096 ", self.run_program("transcript", "a.scenario").stdout)
        self.assertIn("pending=1000 ", self.run_program("transcript", "a.scenario", "--netty", "4.0.29").stdout)

    def test_wrong_line_is_refused_before_any_step_runs(self):
        (self.folder / "b.scenario").write_text("loop write 1\nloop flsuh\n")
        for command in ["transcript"], ["record", "-o", "b.hwtrace"], ["show", "--text"]:
            self.assert_refused([*command, "b.scenario"], 'b.scenario:2: expected an action, but found "flsuh"')
        self.assertFalse((self.folder / "b.hwtrace").exists())

    def test_bad_usage_names_its_cause(self):
        self.assert_refused(["transcript", "missing"], "missing: No such file")
        self.assert_refused(["transcript", "."], "Is a directory")
        self.assert_refused(["transcript", "a.scenario", "--netty", "latest"], "4.1.48")

    def test_record_never_overwrites_its_scenario(self):
        self.assert_refused(["record", "a.scenario", "-o", "./a.scenario"], "choose another name")
        self.assertEqual((self.folder / "a.scenario").read_text(), "loop write 1000\n")

    def test_saved_trace_tells_the_same_story_as_its_scenario(self):
        self.assertEqual(self.run_program("record", "a.scenario", "-o", "a.hwtrace").returncode, 0)
        story = self.run_program("show", "a.scenario", "--text").stdout
        self.assertIn("1,096", story)
        self.assertEqual(self.run_program("show", "a.hwtrace", "--text").stdout, story)

    def test_trace_cut_off_in_a_line_is_told_up_to_the_cut_with_a_warning(self):
        self.output_of("record", "a.scenario", "-o", "a.hwtrace")
        text = (self.folder / "a.hwtrace").read_text()
        self.write("cut.hwtrace", text[:text.index('"pending_changed"') + 5])
        whole = self.output_of("show", "a.hwtrace", "--text").splitlines()
        story, ending = self.output_of("show", "cut.hwtrace", "--text").split("\nAt the end")
        title, warning, *story = story.splitlines()
        self.assertIn("No rule found anything wrong", ending)
        self.assertIn("ends in the middle of a line", warning)
        self.assertEqual([title, *story], whole[:1 + len(story)])
        self.assertIn("now costs", whole[1 + len(story)])
        self.assertIn(warning, self.run_program("record", "cut.hwtrace", "-o", "b.hwtrace").stderr)

    def test_trace_of_a_newer_version_is_refused_by_name(self):
        self.write("new.hwtrace", HEADER.replace("1", "3") + "anything at all\n")
        for command in ["show", "--text"], ["record", "-o", "b.hwtrace"]:
            self.assert_refused([*command, "new.hwtrace"], "new.hwtrace:1: the trace has format version 3")

    def test_trace_can_go_down_a_pipe(self):
        self.output_of("record", "a.scenario", "-o", "a.hwtrace")
        self.assertEqual(self.output_of("record", "a.scenario", "-o", "/dev/stdout"),
                         (self.folder / "a.hwtrace").read_text())

    def test_explore_exits_by_its_finding_and_its_schedule_replays(self):
        self.assertIn("overtaking-write-fixed", self.run_program("explore").stdout)
        fixed = self.run_program("explore", "overtaking-write-fixed")
        self.assertEqual(fixed.returncode, 0)
        self.assertIn("all that have at most 2 preemptions", fixed.stdout)

        found = self.run_program("explore", "lost-wakeup", "-o", "found.hwtrace")
        self.assertEqual(found.returncode, 1)
        schedule = found.stdout.split("with 1 preemption: ")[1].strip()
        again = self.run_program("explore", "lost-wakeup", "--replay", schedule, "-o", "again.hwtrace")
        self.assertEqual(again.returncode, 1)
        self.assertEqual((self.folder / "again.hwtrace").read_text(), (self.folder / "found.hwtrace").read_text())

    def test_explore_refuses_what_it_cannot_run(self):
        self.assert_refused(["explore", "lost"], "lists them")
        self.assert_refused(["explore", "lost-wakeup", "--replay", "peer"], "it has nothing to read")
        self.assert_refused(["show", "lost-wakeup", "--text", "--replay", "worker:x"], "part 1 of the schedule")


unittest.main()
