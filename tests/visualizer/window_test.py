"""Drives the real window under Xvfb with real keys and clicks: window_test.py PROGRAM."""
import json
import os
import subprocess
import sys
import tempfile
import time
import unittest
from collections.abc import Callable
from pathlib import Path

PROGRAM = str(Path(sys.argv.pop(1)).resolve())
WIDTH, HEIGHT = 1280, 720
PATIENCE = 90  # Seconds. Only a failure waits that long.

Area = tuple[int, int, int, int]  # Left, top, right, bottom.
STAGE: Area = (420, 52, 1270, 575)
SENTENCE: Area = (10, 590, 1000, 636)
SIDE_PANE: Area = (10, 52, 405, 575)
TABS = {"Lessons": (190, 22), "Sandbox": (276, 22), "Compare": (365, 22), "Live": (436, 22), "Races": (498, 22)}
TOP_OF_PAGE: Area = (10, 140, 405, 300)
GAUGE_BADGE: Area = (1138, 116, 1258, 144)
LIVE_BADGE: Area = (328, 66, 396, 90)
UNDER_THE_LANES: Area = (10, 436, 405, 526)

# The dark theme's colours, as the display stores them.
GREEN, RED = bytes.fromhex("9ad352"), bytes.fromhex("6e7bff")


class Desktop(unittest.TestCase):
    """A display of its own, whose pixels are in a file."""

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        server = self.start(["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-nocursor", "-fbdir", str(self.folder),
                             "-screen", "0", f"{WIDTH}x{HEIGHT}x24"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        self.environment = os.environ | {"DISPLAY": f":{int(server.stdout.readline())}",
                                         "XDG_STATE_HOME": str(self.folder), "LP_NUM_THREADS": "0"}

    def start(self, command: list[str], **options) -> subprocess.Popen:
        process = self.enterContext(subprocess.Popen(command, cwd=self.folder, **options))
        self.addCleanup(process.terminate)
        return process

    def open_window(self, *arguments: str, is_still: bool = True) -> None:
        self.program = self.start([PROGRAM, *arguments], env=self.environment)
        self.wait_until(lambda: len(set(self.pixels(STAGE))) > 50, "the window never appeared")
        self.xdotool("mousemove", "60", "22")  # With no window manager, the keys go where the mouse is.
        if is_still:
            self.rest()

    def xdotool(self, *arguments: str) -> None:
        subprocess.run(["xdotool", *arguments], env=self.environment, check=True, timeout=PATIENCE)

    def click(self, place: tuple[int, int]) -> None:
        self.xdotool("mousemove", *map(str, place), "click", "1")

    def pixels(self, area: Area) -> bytes:
        left, top, right, bottom = area
        screen = (self.folder / "Xvfb_screen0").read_bytes()[-WIDTH * HEIGHT * 4:]
        return b"".join(screen[(row * WIDTH + left) * 4:(row * WIDTH + right) * 4] for row in range(top, bottom))

    def wait_until(self, condition: Callable[[], bool], complaint: str) -> None:
        deadline = time.monotonic() + PATIENCE
        while not condition():
            self.assertIsNone(self.program.poll(), "the program ended")
            self.assertLess(time.monotonic(), deadline, complaint)
            time.sleep(0.05)

    def rest(self) -> None:
        """Waits until the drawing thread has not run at all for a while."""
        def sleeps() -> bool:
            task = Path(f"/proc/{self.program.pid}/task/{self.program.pid}")
            def activity() -> list[str]:
                return [line for line in (task / "status").read_text().splitlines() if line.startswith("State") or "ctxt" in line]
            before = activity()
            time.sleep(0.3)
            return "sleeping" in before[0] and activity() == before
        self.wait_until(sleeps, "the window keeps drawing")

    def assert_changes(self, area: Area, action: Callable[[], None]) -> None:
        before = self.pixels(area)
        action()
        self.wait_until(lambda: self.pixels(area) != before, "the picture stayed the same")

    def wait_for_colour(self, area: Area, colour: bytes) -> None:
        self.wait_until(lambda: colour in self.pixels(area), f"{area} never showed {colour.hex()}")

    def quit(self) -> None:
        self.xdotool("key", "ctrl+q")
        self.assertEqual(self.program.wait(PATIENCE), 0)


class Window(Desktop):
    def test_step_key_changes_the_picture_and_stepping_back_restores_it(self) -> None:
        self.open_window()
        at_first = self.pixels(STAGE)
        self.assert_changes(SENTENCE, lambda: self.xdotool("key", "Right"))
        self.assert_changes(STAGE, lambda: self.xdotool("key", "Right", "Right", "Right"))
        self.rest()
        self.xdotool("key", "Left", "Left", "Left", "Left")
        self.wait_until(lambda: self.pixels(STAGE) == at_first, "the stage did not come back")
        self.rest()
        self.quit()

    def test_lesson_turns_its_page_and_takes_an_answer(self) -> None:
        self.open_window()
        self.assert_changes(TOP_OF_PAGE, lambda: self.click((354, 553)))
        self.rest()
        self.assert_changes(STAGE, lambda: self.xdotool("key", "1"))
        self.quit()
        progress = json.loads((self.folder / "workspace/progress.json").read_text())
        self.assertEqual([len(lesson["answers"]) for lesson in progress["lessons"].values()], [1])

    def test_sandbox_takes_clicks_and_typing_and_keeps_them_on_quitting(self) -> None:
        self.open_window()
        self.assert_changes(SIDE_PANE, lambda: self.click(TABS["Sandbox"]))
        self.xdotool("key", "ctrl+n")
        self.rest()
        self.assert_changes(STAGE, lambda: self.click((66, 170)))
        self.rest()
        self.click((300, 550))
        self.rest()
        self.xdotool("type", "loop flushh")
        self.xdotool("key", "BackSpace", "Return", "Escape")
        self.quit()
        (draft,) = (self.folder / "highwater/drafts").glob("*.scenario")
        self.assertTrue(draft.read_text().endswith("\nloop write 1024\nloop flush\n"), draft.read_text())

    def test_compare_jumps_between_differences(self) -> None:
        self.open_window()
        self.assert_changes(SIDE_PANE, lambda: self.click(TABS["Compare"]))
        self.rest()
        first_difference = self.pixels(SENTENCE)
        self.assert_changes(SENTENCE, lambda: self.xdotool("key", "End"))
        self.xdotool("key", "f")
        self.wait_until(lambda: self.pixels(SENTENCE) == first_difference, "it did not jump back")
        self.quit()

    def test_live_stalls_freezes_steps_and_connects_again(self) -> None:
        self.open_window("live", "--write-rate", "200k", "--read-rate", "100M", "--on-loop", is_still=False)
        self.wait_for_colour(LIVE_BADGE, GREEN)
        self.wait_for_colour(GAUGE_BADGE, GREEN)
        self.click((218, 114))  # Stall the reader
        self.wait_for_colour(GAUGE_BADGE, RED)
        self.click((356, 114))  # Freeze
        self.rest()
        self.assert_changes(SENTENCE, lambda: self.xdotool("key", "Left"))
        self.xdotool("key", "x", "f")
        self.wait_for_colour(GAUGE_BADGE, GREEN)
        self.click((68, 114))  # Disconnect
        self.rest()
        self.assertNotIn(GREEN, self.pixels(LIVE_BADGE))
        self.xdotool("key", "c")
        self.wait_for_colour(LIVE_BADGE, GREEN)
        self.quit()

    def test_races_give_a_turn_undo_it_and_find_the_hang(self) -> None:
        self.open_window()
        self.assert_changes(SIDE_PANE, lambda: self.click(TABS["Races"]))
        self.rest()
        at_first = self.pixels(STAGE)
        self.assert_changes(STAGE, lambda: self.click((150, 290)))  # The worker's lane
        self.xdotool("key", "ctrl+z")
        self.wait_until(lambda: self.pixels(STAGE) == at_first, "the turn was not undone")
        self.assertNotIn(RED, self.pixels(UNDER_THE_LANES))
        self.assert_changes(STAGE, lambda: self.click((288, 550)))  # Find it for me
        self.xdotool("key", "End")
        self.wait_for_colour(UNDER_THE_LANES, RED)
        self.quit()

    def test_trace_opens_at_the_event_asked_for_and_the_theme_is_remembered(self) -> None:
        (self.folder / "a.scenario").write_text("loop write 1000\n")
        subprocess.run([PROGRAM, "record", "a.scenario", "-o", "a.hwtrace"], cwd=self.folder, check=True)
        self.open_window("show", "a.hwtrace", "--at", "1000")
        self.assert_changes(SENTENCE, lambda: self.xdotool("key", "Home"))
        self.assert_changes(STAGE, lambda: self.click((1215, 22)))
        self.quit()
        self.assertEqual(json.loads((self.folder / "highwater/settings.json").read_text())["theme"], "light")


unittest.main()
