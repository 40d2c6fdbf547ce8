"""./run itself, with the real CMake and Ninja, on a project that takes no time to build."""
import shutil
import subprocess
import unittest

from program import ROOT, ProgramTest

PROJECT = """cmake_minimum_required(VERSION 3.25)
project(stand_in NONE)
option(HIGHWATER_TESTS "" OFF)
file(GLOB sources CONFIGURE_DEPENDS *.sh)
add_custom_command(OUTPUT made COMMAND sh -n ${sources} COMMAND install ${sources} highwater COMMAND touch made
                   DEPENDS ${sources} COMMENT "Making the program" VERBATIM)
add_custom_target(highwater DEPENDS made)
add_custom_command(OUTPUT common COMMAND touch common)
add_custom_target(exercise_common DEPENDS common)
"""


class Run(ProgramTest):
    def setUp(self):
        super().setUp()
        for name in ("run", "CMakePresets.json"):
            shutil.copy(ROOT / name, self.folder)
        self.write("cmake/packages.sh", "program_packages=(none)\ninstall_packages() { :; }\n")
        self.write("CMakeLists.txt", PROJECT)

    def run_script(self):
        return subprocess.run(["./run", "hello"], cwd=self.folder, capture_output=True, text=True, timeout=120)

    def test_build_is_shown_only_when_there_is_one(self):
        self.write("program.sh", '#!/bin/sh\necho "$1"\n')
        first, second = self.run_script(), self.run_script()
        self.assertIn("Making the program", first.stderr)
        self.assertTrue((self.folder / "build/common").exists())
        self.assertEqual((first.stdout, second.stdout, second.stderr), ("hello\n", "hello\n", ""))

    def test_java_is_installed_only_for_what_needs_it(self):
        self.write("program.sh", "#!/bin/sh\n")
        self.write("cmake/packages.sh",
                   'program_packages=(g++)\nnetty_packages=(netty)\ninstall_packages() { echo "$@"; }\n')
        for arguments, needs_java in [("check 9", False), ("show 19", False), ("hint 9 --java", False),
                                      ("check 9 --seed 19", False), ("check 9 --java", True),
                                      ("check --watch --java", True), ("check 19", True),
                                      ("check --watch unknown-incident", True), ("incident --seed 2", True)]:
            with self.subTest(arguments):
                run = subprocess.run(["./run", *arguments.split()], cwd=self.folder, capture_output=True, text=True,
                                     timeout=120, check=True)
                self.assertEqual(run.stdout.split(), ["g++"] + ["netty"] * needs_java)

    def test_failed_build_is_shown_and_starts_nothing(self):
        self.write("program.sh", "if then\n")
        run = self.run_script()
        self.assertEqual((run.returncode, run.stdout), (1, ""))
        self.assertIn("FAILED", run.stderr)


unittest.main()
