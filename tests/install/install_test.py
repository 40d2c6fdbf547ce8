"""Installs build/ in each way that the manual offers, and uses the result without the checkout."""
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
# In a mount namespace of its own, an empty folder covers the checkout.
WITHOUT_CHECKOUT = ["unshare", "--map-root-user", "--mount",
                    "sh", "-c", 'mount -t tmpfs empty "$0" && exec "$@"', ROOT]
NOT_FOR_THE_LIBRARY = ["CLI11", "glfw3", "GTest", "OpenGL", "PkgConfig"]


class Installed(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="high water ")))

    def run_command(self, *command, status=0):
        done = subprocess.run(command, cwd=self.folder, text=True, timeout=1200,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        self.assertEqual(done.returncode, status, f"{command}\n{done.stdout}")
        return done.stdout

    def assert_teaches(self, prefix):
        def highwater(*arguments, status=0):
            return self.run_command(*WITHOUT_CHECKOUT, prefix / "bin/highwater", *arguments, status=status)

        self.run_command(*WITHOUT_CHECKOUT, "test", "-e", ROOT / "run", status=1)
        self.assertIn("The lost wake-up", highwater("lessons"))
        self.assertIn("Water marks", highwater("show", "3", "--text"))
        for lesson in "1", "3":  # A use exercise, and a build exercise.
            self.assertIn("anted", highwater("check", lesson, status=1))
            self.assertIn("tests pass", highwater("check", lesson, "--solution"))
        self.assertIn("A silent peer pins", highwater("check", "9", "--java", status=1))
        self.assertIn("tests pass", highwater("check", "16", "--java", "--solution"))
        self.assertIn("COMPLAINT", highwater("incident", "--seed", "2", "--seconds", "5", status=1))
        jar = Path(highwater("agent").strip())
        self.assertEqual(jar, prefix / "lib/highwater/highwater-agent.jar")
        self.assertIn("usage: java -jar", self.run_command(*WITHOUT_CHECKOUT, "java", "-jar", jar, status=2))

        # The whole screen, with its source pane, is as the checkout's program draws it.
        picture = ["show", "2", "--page", "3", "--workspace", "fresh", "--png"]
        highwater(*picture, "installed.png")
        self.run_command(ROOT / "build/highwater", *picture, "built.png")
        self.assertTrue((self.folder / "installed.png").read_bytes() == (self.folder / "built.png").read_bytes())

    def assert_consumer_works(self, *options):
        shutil.copytree(HERE / "consumer", self.folder / "consumer")
        shutil.copy(ROOT / "examples/producer.cpp", self.folder / "consumer")
        hidden = [f"-DCMAKE_DISABLE_FIND_PACKAGE_{package}=ON" for package in NOT_FOR_THE_LIBRARY]
        self.run_command(*WITHOUT_CHECKOUT, "cmake", "-S", "consumer", "-B", "out", "-G", "Ninja", *hidden, *options)
        self.run_command(*WITHOUT_CHECKOUT, "cmake", "--build", "out", "--parallel", str(os.cpu_count()))
        self.run_command(sys.executable, ROOT / "tests/example/producer_test.py", "out/producer", "Example")

    def test_a_prefix_serves_the_course_and_find_package_after_it_is_moved(self):
        self.run_command("cmake", "--install", ROOT / "build", "--prefix", self.folder / "first")
        prefix = (self.folder / "first").rename(self.folder / "moved")
        self.assert_teaches(prefix)
        self.assert_consumer_works(f"-DCMAKE_PREFIX_PATH={prefix}")

    def test_the_debian_package_serves_the_course(self):
        self.run_command("cpack", "--config", ROOT / "build/CPackConfig.cmake", "-B", self.folder)
        [package] = self.folder.glob("*.deb")
        self.run_command("dpkg-deb", "--extract", package, "root")
        self.assertIn("libglfw3", self.run_command("dpkg-deb", "--field", package, "Depends"))
        self.assert_teaches(self.folder / "root/usr")

    # This is also the one build that uses the oldest clang, and that compiles the library file by file.
    def test_fetch_content_builds_the_library_from_git(self):
        repository = self.folder / "repository"
        for folder in "cmake", "core":
            shutil.copytree(ROOT / folder, repository / folder)
        shutil.copy(ROOT / "CMakeLists.txt", repository)
        git = ["git", "-C", repository, "-c", "user.name=test", "-c", "user.email=test@localhost"]
        self.run_command(*git, "init", "--initial-branch=main")
        self.run_command(*git, "add", ".")
        self.run_command(*git, "commit", "--message=The library")
        self.assert_consumer_works(f"-DREPOSITORY={repository.as_uri()}", "-DCMAKE_CXX_COMPILER=clang++-16",
                                   "-DHIGHWATER_WERROR=ON", "-DHIGHWATER_UNITY=OFF")  # Each file must compile alone.

    def test_the_write_path_needs_neither_asio_nor_json(self):
        hidden = [f"-DCMAKE_DISABLE_FIND_PACKAGE_{package}=ON" for package in ("nlohmann_json", "simdjson")]
        left_out = [f"-DHIGHWATER_{part}=OFF" for part in ("VIEWER", "TESTS", "NET", "TRACE_FILES")]
        self.run_command("cmake", "-S", ROOT, "-B", "out", "-G", "Ninja", *hidden, *left_out)
        self.run_command("ninja", "-C", "out", "highwater_trace", "highwater_write_path")
        headers_read = self.run_command("ninja", "-C", "out", "-t", "deps")
        self.assertIn("outbound_buffer.hpp", headers_read)
        self.assertNotRegex(headers_read, "asio|json")


unittest.main()
