"""A full disk, a kill in mid-save, a read-only workspace or a damaged file loses no earlier work."""
import signal
import unittest

from program import BOUND_BY_PERMISSIONS, ProgramTest, contents_of, disk_with_room_for

WORK = "// An hour of work.\n"


class Saving(ProgramTest):
    def setUp(self):
        super().setUp()
        self.answer = self.write("workspace/01-write-is-not-send/reply.cpp", WORK)
        self.write("a.scenario", "loop write 1000\n")
        self.write("old.hwtrace", "an earlier trace")
        (self.folder / "link.hwtrace").symlink_to("old.hwtrace")
        self.output_of("hint", "1")
        self.before = contents_of(self.folder)

    commands = [
        ["hint", "1"],
        ["reset", "1"],
        ["record", "a.scenario", "-o", "old.hwtrace"],
        ["record", "a.scenario", "-o", "link.hwtrace"],
        ["explore", "lost-wakeup", "--replay", "worker", "-o", "old.hwtrace"],
        ["live", "--text", "--seconds", "0.01", "-o", "old.hwtrace"],
    ]

    def test_full_disk_is_reported_and_changes_nothing(self):
        for command in self.commands:
            with self.subTest(command):
                run = self.run_program(*command, preexec_fn=disk_with_room_for(10))
                self.assertRegex(run.stderr, "Cannot write .*: File too large")
                self.assertEqual(run.returncode, 0 if command[0] == "hint" else 2)
                self.assertEqual(contents_of(self.folder), self.before)

    def test_kill_in_mid_save_leaves_only_a_draft(self):
        for command in self.commands:
            with self.subTest(command):
                run = self.run_program(*command, preexec_fn=disk_with_room_for(10, signal.SIG_DFL))
                self.assertEqual(run.returncode, -signal.SIGXFSZ)
                after = contents_of(self.folder)
                self.assertEqual({name: after[name] for name in after if not name.endswith(".part")}, self.before)
        self.assertIn("Hint 2 of 3", self.output_of("hint", "1"))

    def test_kill_between_the_backup_and_the_starter_leaves_both_copies(self):
        self.run_program("reset", "1", preexec_fn=disk_with_room_for(len(WORK), signal.SIG_DFL))
        self.assertEqual(self.answer.read_text(), WORK)
        self.assertEqual(self.answer.with_name("reply.backup.cpp").read_text(), WORK)

    def test_reset_says_where_the_backup_is(self):
        backup = self.output_of("reset", "1").split("Your work is kept in ")[1].splitlines()[0]
        self.assertEqual((self.folder / backup).read_text(), WORK)
        self.assertIn("TODO", self.answer.read_text())

    def test_saving_through_a_link_keeps_the_link(self):
        self.output_of("record", "a.scenario", "-o", "link.hwtrace")
        self.assertTrue((self.folder / "link.hwtrace").is_symlink())
        self.assertIn("entry_created", (self.folder / "old.hwtrace").read_text())

    def test_output_that_is_lost_is_an_error(self):
        for command in ["transcript", "a.scenario"], ["show", "a.scenario", "--text"], ["solution", "1"], ["explore"]:
            with self.subTest(command), open("/dev/full", "w") as full:
                self.assert_refused(command, "could not all be written", stdout=full)

    def test_read_only_workspace_still_teaches(self):
        self.make_read_only(self.folder / "workspace")
        self.assertIn("started", self.output_of("lessons", under=BOUND_BY_PERMISSIONS))
        hints = self.run_program("hint", "1", under=BOUND_BY_PERMISSIONS)
        self.assertRegex(hints.stderr, "Progress was not saved.*Permission denied")
        self.assertIn("Hint 3 of 3", hints.stdout)
        self.assert_refused(["reset", "1"], "Permission denied", under=BOUND_BY_PERMISSIONS)
        self.assertEqual(contents_of(self.folder), self.before)

    def test_damaged_progress_comes_back_from_its_spare_copy(self):
        self.write("workspace/progress.json", '{"format": "highw')
        run = self.run_program("hint", "1")
        self.assertIn("is damaged, so its spare copy is used", run.stderr)
        self.assertIn("Hint 2 of 3", run.stdout)
        self.assertEqual((self.folder / "workspace/progress.damaged.json").read_text(), '{"format": "highw')
        self.assertIn("Hint 3 of 3", self.output_of("hint", "1"))


unittest.main()
