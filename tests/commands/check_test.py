"""`highwater check` as a learner runs it. What their code can do wrong is in tests/lessons/exercises/."""
import json
import os
import re
import shutil
import signal
import subprocess
import unittest

from program import BOUND_BY_PERMISSIONS, PROGRAM, ROOT, ProgramTest, contents_of

SOLUTION = (ROOT / "lessons/01-write-is-not-send/exercise/solution.cpp").read_text()
ANSWER = "01-write-is-not-send/reply.cpp"


class Check(ProgramTest):
    def test_watch_checks_each_save_until_it_is_interrupted(self):
        scratch = self.folder / "scratch"
        scratch.mkdir()
        watch = self.enterContext(subprocess.Popen(
            [PROGRAM, "check", "1", "--watch"], cwd=self.folder, env=os.environ | {"TMPDIR": str(scratch)},
            stdout=subprocess.PIPE, text=True, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)))
        self.addCleanup(watch.kill)

        def output_until(marker):
            text = ""
            while marker not in text:
                line = watch.stdout.readline()
                self.assertTrue(line, text)
                text += line
            return text

        self.assertIn("The first that fails", output_until("Waiting"))
        # Many editors save by putting a new file in the old one's place.
        self.write("saved", SOLUTION).replace(self.folder / "workspace" / ANSWER)
        self.assertRegex(output_until("Waiting"), r"All \d+ tests pass")
        self.write("workspace/" + ANSWER, SOLUTION.replace("Promise last;", "Promise last; while (true) {}"))
        while not any(scratch.iterdir()):
            self.assertRaises(subprocess.TimeoutExpired, watch.wait, 0.01)
        watch.send_signal(signal.SIGINT)
        self.assertEqual(watch.wait(), -signal.SIGINT)
        self.assertEqual(list(scratch.iterdir()), [])

    def test_awkward_path_reaches_the_compiler_whole_and_the_terminal_as_text(self):
        workspace = "-o %s {} ## \"a\" 'b' $(touch c) \\ é \x1b[2J"
        broken = SOLUTION.replace("Promise last;", "Promise last; oops(); // \x1b[2J")
        answer = self.write(f"{workspace}/{ANSWER}", broken)
        run = self.run_program("check", "1", "--workspace=" + workspace)
        self.assertEqual(run.returncode, 1)
        self.assertRegex(run.stdout, r"Look at line \d+ of reply.cpp:\n +Promise last; oops\(\); // \?\[2J")
        self.assertNotIn("\x1b", run.stdout + run.stderr)
        (command,) = json.loads((self.folder / workspace / "compile_commands.json").read_text())
        self.assertEqual(command["arguments"][-1], str(answer.resolve()))
        self.assertEqual([path.name for path in self.folder.iterdir()], [workspace])

    def test_failure_names_a_seed_that_gives_the_same_failure_after_an_edit(self):
        answer = self.write("workspace/" + ANSWER, SOLUTION.replace("channel.flush();", ""))
        first = self.run_program("check", "1").stdout
        seed = re.search(r"check 1 --seed (\d+)", first).group(1)
        answer.write_text(answer.read_text() + "// An edit.\n")
        self.assertEqual(self.run_program("check", "1", "--seed", seed).stdout, first)
        self.assertNotIn(f"--seed {seed}", self.run_program("check", "1").stdout)

    def test_only_a_run_that_was_recorded_is_offered_for_watching(self):
        self.assertIn("Watch your run", self.run_program("check", "1").stdout)
        self.write("workspace/" + ANSWER,
                   SOLUTION.replace("channel.flush();", "if (parts.size() < 1000) channel.flush();"))
        text = self.run_program("check", "1").stdout
        self.assertRegex(text, r"too\s+long\s+to\s+record")
        self.assertNotIn("Watch your run", text)

    def test_read_only_workspace_is_checked_all_the_same(self):
        self.write("workspace/" + ANSWER, SOLUTION)
        self.make_read_only(self.folder / "workspace")
        text = self.output_of("check", "1", under=BOUND_BY_PERMISSIONS)
        self.assertRegex(text, r"(?s)All \d+ tests pass.*Progress was not saved")
        run = self.run_program("check", "2", under=BOUND_BY_PERMISSIONS)
        self.assertEqual(run.returncode, 2)
        self.assertIn("--workspace", run.stdout)

    def test_answer_of_version_1_passes_and_a_changed_starter_is_only_offered(self):
        workspace = shutil.copytree(ROOT / "tests/fixtures/version-1/workspace", self.folder / "workspace")
        self.write("workspace/01-write-is-not-send/.starter", "// An earlier starter.\n")
        before = contents_of(workspace)
        self.assertRegex(self.output_of("check", "1"),
                         r"(?s)All \d+ tests pass.*starter has changed.*reply.new-starter.cpp")
        self.assertEqual(contents_of(workspace)[ANSWER], before[ANSWER])


unittest.main()
