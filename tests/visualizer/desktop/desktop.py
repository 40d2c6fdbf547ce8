"""The real program on a display of its own. Its path is the test's first argument."""
import os
import subprocess
import sys
import tempfile
import time
import unittest
from collections.abc import Callable
from pathlib import Path

PROGRAM = str(Path(sys.argv.pop(1)).resolve())
PATIENCE = int(os.environ.get("PATIENCE", "90"))  # Seconds. Only a failure waits that long.
FOREIGN_LETTERS = "中文水位ждé😀"

Area = tuple[int, int, int, int]  # Left, top, right, bottom.


def keymap() -> str:
    """Has a key for each foreign letter. One that xdotool binds is gone if the program is slow."""
    keys = "".join(f"key <I{210 + index}> {{ [ U{ord(letter):04X} ] }};"
                   for index, letter in enumerate(FOREIGN_LETTERS))
    return f"""xkb_keymap {{
        xkb_keycodes {{ include "evdev" }};
        xkb_types {{ include "complete" }};
        xkb_compat {{ include "complete" }};
        xkb_symbols {{ include "pc+us" {keys} }};
    }};"""


def activity_of(process: subprocess.Popen) -> list[str]:
    """Its first thread's state, and then how often that has run."""
    status = Path(f"/proc/{process.pid}/task/{process.pid}/status").read_text()
    return [line for line in status.splitlines() if line.startswith("State") or "ctxt" in line]


class Desktop(unittest.TestCase):
    """The display's pixels are in a file. The program's home and browser are the test's own."""

    width, height = 1280, 720
    depth_of_folder = 0

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()),
                           *"d" * self.depth_of_folder)
        browser = self.folder / ".bin/xdg-open"
        browser.parent.mkdir(parents=True)
        browser.write_text("#!/bin/sh\n")
        browser.chmod(0o755)
        self.server = self.start(
            ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-nocursor", "-r",
             "-fbdir", str(self.folder), "-screen", "0", f"{self.width}x{self.height}x24"],
            stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        display = f":{int(self.server.stdout.readline())}"
        self.environment = os.environ | {
            "DISPLAY": display, "LC_ALL": "C.UTF-8", "LP_NUM_THREADS": "0",
            "PATH": f"{browser.parent}:{os.environ['PATH']}",
        } | dict.fromkeys(["HOME", "TMPDIR", "XDG_CACHE_HOME", "XDG_STATE_HOME"], str(self.folder))
        subprocess.run(["xkbcomp", "-w", "0", "-", display], input=keymap(), text=True, check=True)
        self.errors = self.folder / "errors"

    def start(self, command: list[str], **options) -> subprocess.Popen:
        process = self.enterContext(subprocess.Popen(command, cwd=self.folder, **options))
        self.addCleanup(process.terminate)
        return process

    def open_window(self, *arguments: str, is_still: bool = True) -> None:
        with self.errors.open("w") as errors:
            self.program = self.start([PROGRAM, *arguments], env=self.environment, stderr=errors)
        self.wait_until(lambda: len(set(self.pixels((420, 52, 1270, 575)))) > 50,
                        "the window never appeared")
        # With no window manager, the keys go where the mouse is.
        self.xdotool("mousemove", "60", "22")
        if is_still:
            self.rest()

    def xdotool(self, *arguments: str) -> str:
        return subprocess.run(["xdotool", *arguments], env=self.environment, check=True,
                              timeout=PATIENCE, stdout=subprocess.PIPE, text=True).stdout

    def click(self, place: tuple[int, int]) -> None:
        self.xdotool("mousemove", *map(str, place), "click", "1")

    def pixels(self, area: Area) -> bytes:
        left, top, right, bottom = area
        with (self.folder / "Xvfb_screen0").open("rb") as screen:
            screen.seek((top - self.height) * self.width * 4, os.SEEK_END)
            rows = screen.read((bottom - top) * self.width * 4)
        return b"".join(rows[(row * self.width + left) * 4:(row * self.width + right) * 4]
                        for row in range(bottom - top))

    def wait_until(self, condition: Callable[[], bool], complaint: str) -> None:
        deadline = time.monotonic() + PATIENCE
        while not condition():
            self.assertIsNone(self.program.poll(), f"the program ended: {self.errors.read_text()}")
            self.assert_no_opengl_error()
            self.assertLess(time.monotonic(), deadline, complaint)
            time.sleep(0.05)

    def assert_no_opengl_error(self) -> None:
        self.assertNotIn("OpenGL", self.errors.read_text())

    def rest(self) -> None:
        """Waits until the drawing thread has not run at all for a while. Nor has the display,
        which on a busy machine it might only be waiting for."""
        def sleeps() -> bool:
            before = [activity_of(self.program), activity_of(self.server)]
            time.sleep(0.3)
            return (all("sleeping" in activity[0] for activity in before)
                    and [activity_of(self.program), activity_of(self.server)] == before)
        self.wait_until(sleeps, "the window keeps drawing")

    def assert_changes(self, area: Area, action: Callable[[], None]) -> None:
        before = self.pixels(area)
        action()
        self.wait_until(lambda: self.pixels(area) != before, "the picture stayed the same")

    def wait_for_colour(self, area: Area, colour: bytes) -> None:
        self.wait_until(lambda: colour in self.pixels(area), f"{area} never showed {colour.hex()}")

    def quit(self) -> None:
        self.xdotool("key", "ctrl+q")
        self.assertEqual(self.program.wait(PATIENCE), 0, self.errors.read_text())
        self.assert_no_opengl_error()
