"""What of lesson 19 needs no Java. tests/lessons/java/on_call_test.py runs its service."""
import re
import unittest

from program import ROOT, ProgramTest

LESSON = ROOT / "lessons/19-unknown-incident"


class Incident(ProgramTest):
    def test_bad_usage_is_refused_before_any_file_is_made(self):
        for flag, values in ("--seed", ["0", "two", "1000001"]), ("--seconds", ["0", "2h"]):
            for value in values:
                self.assert_refused(["incident", flag, value], flag)
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_the_lesson_says_to_start_with_the_command(self):
        self.assertRegex(self.output_of("show", "19", "--text"), r"Start here: \S+ incident\n")
        self.assertIn("incident", self.output_of("--help"))

    def test_the_chapter_quotes_what_diagnose_says(self):
        quoted = re.findall(r"```text\n(.*?)```", (LESSON / "README.md").read_text(), re.DOTALL)
        self.assertEqual(len(quoted), 1)
        said = self.run_program("diagnose", LESSON / "late-notice.scenario").stdout.splitlines()
        for line in quoted[0].splitlines():
            self.assertIn(line, said)


unittest.main()
