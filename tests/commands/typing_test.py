"""What people type in files and options, through every command that reads it."""
import unittest

from program import ProgramTest

PLAYERS = [["transcript"], ["show", "--text"], ["record", "-o", "/dev/stdout"],
           ["show", "--png", "a.png", "--size", "400x300", "--stage-only"]]


class Scenarios(ProgramTest):
    def test_every_command_lists_all_errors(self):
        self.write("s", "loop wirte 1\nloop flush\nloop Écrire\n")
        for command in PLAYERS:
            run = self.run_program(*command, "s")
            self.assertEqual((run.returncode, run.stdout), (2, ""))
            self.assertRegex(run.stderr, '^s:1: .*"wirte".*\ns:3: .*"Écrire".*\n$')

    def test_every_command_warns_of_an_idle_step_and_goes_on(self):
        self.write("s", "loop write-flush 1\non done m1 close\n")
        for command in PLAYERS:
            run = self.run_program(*command, "s")
            self.assertEqual(run.returncode, 0)
            self.assertRegex(run.stderr, '^s:2: warning: "on done m1 close" never fires: .*\n$')
            self.assertNotIn("warning", run.stdout)
            self.assertTrue("on done m1 close" in run.stdout or (self.folder / "a.png").exists())


class Options(ProgramTest):
    def test_release(self):
        self.write("s", "loop write 1000\n")
        for release in "4.0.29.Final", "v4.0.29", "4.0.29":
            self.assertIn("pending=1000 ", self.output_of("transcript", "s", "--netty", release))
        for release in "4.0", "4.0.56.Final", "3.10.6":
            run = self.run_program("transcript", "s", "--netty", release)
            self.assertIn("pending=1000 ", run.stdout)
            self.assertIn("is played as 4.0.29", run.stderr)

    def test_any_version_is_played_by_the_nearest_model_which_is_named(self):
        steps = "loop ask\napp write 1\napp cancel m1\nloop run\n"
        self.write("s", steps)
        for typed, version, model in [
                ("4.1.51", "4.1.51", "4.1.48"), ("4.1.70", "4.1.70", "4.1.48"), ("4.1.0.CR7", "4.1.0", "4.1.48"),
                ("4.1.71", "4.1.71", "4.1.118"), ("4.1.100.Final", "4.1.100", "4.1.118"), ("4.1", "4.1", "4.1.118"),
                ("4.1.135.Final-redhat-00001", "4.1.135", "4.1.118"), ("4.1.x", "4.1", "4.1.118"),
                ("netty-all-4.1.91.Final.jar", "4.1.91", "4.1.118"), ("4.2", "4.2", "4.2.7"), ("4", "4", "4.2.7"),
                ("4.2.0.RC1", "4.2.0", "4.2.7"), ("5.0.0.Alpha5", "5.0.0", "4.2.7")]:
            with self.subTest(typed):
                note = f"Netty {version} is played as {model}, the nearest model"
                exact = self.run_program("transcript", "s", "--netty", model + ".Final")
                self.assertEqual((exact.returncode, exact.stderr), (0, ""))
                run = self.run_program("transcript", "s", "--netty", typed)
                self.assertEqual((run.stdout, run.stderr), (exact.stdout, note + ".\n"))
                self.write("t", f"netty {typed}\n{steps}")
                run = self.run_program("transcript", "t")
                self.assertEqual((run.stdout, run.stderr), (exact.stdout, f"t:1: warning: {note}\n"))
                self.assertEqual(self.run_program("transcript", "t", "--netty", "4.1.48").stderr, "")

    def test_sizes(self):
        def introduction(size):
            story = self.output_of("live", "--seconds", "10ms", "--message-size", size)
            return story.split("\n\n")[0]

        self.assertIn("1,536", introduction("1536"))
        for size in "1.5k", "1.5 KB", "1,536", "3*512", "1536 bytes", "１５３６":
            self.assertIn("1,536", introduction(size))
        self.assertIn("3,072", self.output_of("live", "--seconds", "0.01", "--write-rate", "3KB/s"))
        for size, cause in ("0.1k", "between 102 and 103"), ("1,5k", '"1,5k"'), ("1Mbit", "units"):
            self.assert_refused(["live", "--text", "--write-rate", size], cause)

    def test_durations(self):
        self.assert_refused(["live", "--seconds", "0ms"], "must be more than 0")
        self.assert_refused(["live", "--seconds", "1m"], "the units ms, s, min and h")

    def test_counts(self):
        self.write("s", "loop write 1\n")
        self.assert_refused(["show", "s", "--png", "a.png", "--size", "400×300", "--at", "1,000"],
                            "--at 1000: the run has")


unittest.main()
