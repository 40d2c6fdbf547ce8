"""Whatever a name or a file holds stays text in the terminal, in JSON and in suggested commands."""
import json
import subprocess
import unittest

from program import ProgramTest

AWKWARD = "%s%n {} ## \"a\" 'b' $(c) \\ é"
ESCAPES = "\x1b[2J\x07\x9b"
NAME = AWKWARD + ESCAPES
SHOWN = AWKWARD + "?[2J??"


class UsersText(ProgramTest):
    def assert_shown_as_text(self, *arguments):
        run = self.run_program(*arguments)
        self.assertIn(SHOWN, run.stdout + run.stderr, arguments)
        self.assertNotRegex(run.stdout + run.stderr, "[\x1b\x07\x9b]", arguments)

    def test_arguments(self):
        for arguments in [[NAME], ["transcript", NAME], ["transcript", "a", "--netty", NAME], ["show", NAME],
                          ["show", "1", "--page", NAME], ["explore", NAME], ["hint", NAME],
                          ["live", "--write-rate", NAME], ["reset", "1", "--workspace", "/dev/null/" + NAME]]:
            run = self.run_program(*arguments)
            self.assertEqual(run.returncode, 2, arguments)
            self.assertNotRegex(run.stdout + run.stderr, "[\x1b\x07\x9b]", arguments)
        self.assert_shown_as_text("transcript", "a", "--netty", NAME)
        self.assert_shown_as_text("explore", NAME)

    def test_name_of_a_scenario(self):
        self.write(NAME, "loop flsuh\n")
        self.assert_shown_as_text("transcript", NAME)
        self.write(NAME, "loop flush\n")
        self.assert_shown_as_text("show", NAME, "--text")
        self.output_of("record", NAME, "-o", NAME + ".hwtrace")
        self.assertEqual(json.loads((self.folder / (NAME + ".hwtrace")).read_text().split("\n")[0])["title"], NAME)

    def test_names_in_a_trace(self):
        lines = [{"format": "hwtrace", "version": 2, "title": NAME, "netty": NAME, "recorded": ["tasks"]},
                 {"kind": "frame", "id": 1, "function": NAME, "caller": 0},
                 {"kind": "step", "thread": "", "text": NAME},
                 {"kind": "task_queued", "thread": NAME, "executor": NAME, "label": NAME, "lazy": False, "frame": 1}]
        self.write("a.hwtrace", "".join(json.dumps(line) + "\n" for line in lines))
        self.assert_shown_as_text("show", "a.hwtrace", "--text")
        saved = self.output_of("record", "a.hwtrace", "-o", "/dev/stdout")
        self.assertCountEqual([json.loads(line) for line in saved.split("\n")[:-1]], lines)
        exported = json.loads(self.output_of("record", "a.hwtrace", "--format", "chrome", "-o", "/dev/stdout"))
        self.assertIn(NAME, [event.get("name") for event in exported["traceEvents"]])

    def test_suggested_command_can_be_pasted_into_a_shell(self):
        command = self.output_of("hint", "1", "--workspace", AWKWARD).split("A stronger hint: ")[1]
        pasted = subprocess.run(command, shell=True, cwd=self.folder, capture_output=True, text=True, timeout=60)
        self.assertIn("Hint 2 of 3", pasted.stdout)
        self.assertEqual([path.name for path in self.folder.iterdir()], [AWKWARD])


unittest.main()
