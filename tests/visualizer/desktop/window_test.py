"""Drives the real window under Xvfb with real keys and clicks: window_test.py PROGRAM."""
import json
import subprocess
import unittest

from desktop import FOREIGN_LETTERS, PROGRAM, Area, Desktop

STAGE: Area = (420, 52, 1270, 575)
SENTENCE: Area = (10, 590, 1000, 636)
SIDE_PANE: Area = (10, 52, 405, 575)
TABS = {"Lessons": (190, 22), "Sandbox": (276, 22), "Compare": (365, 22), "Live": (436, 22), "Races": (498, 22)}
TOP_OF_PAGE: Area = (10, 140, 405, 300)
GAUGE_BADGE: Area = (1138, 116, 1258, 144)
LIVE_BADGE: Area = (328, 66, 396, 90)
EDITOR: Area = (24, 403, 392, 429)
UNDER_THE_LANES: Area = (10, 436, 405, 526)

# The dark theme's colours, as the display stores them.
GREEN, RED = bytes.fromhex("9ad352"), bytes.fromhex("6e7bff")


class Window(Desktop):
    def test_step_key_changes_the_picture_and_stepping_back_restores_it(self) -> None:
        self.open_window()  # The first page has played as far as it may.
        self.assert_changes(STAGE, lambda: self.xdotool("key", "A"))  # Only the pipeline has changed so far.
        self.rest()
        at_first = self.pixels(STAGE)
        self.assert_changes(SENTENCE, lambda: self.xdotool("key", "Left"))
        self.assert_changes(STAGE, lambda: self.xdotool("key", "Left", "Left", "Left"))
        self.rest()
        self.xdotool("key", "Right", "Right", "Right", "Right")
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
        self.assert_changes(STAGE, lambda: self.click((66, 199)))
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

    def open_editor(self, text: str) -> None:
        self.file = self.folder / "mine.scenario"
        self.file.write_text(text)
        self.open_window("show", self.file.name)
        self.xdotool("key", "e", "ctrl+End")

    def assert_saves(self, text: str) -> None:
        self.xdotool("key", "ctrl+s")
        self.quit()
        self.assertEqual(self.file.read_text(), text)

    def test_a_field_undoes_and_redoes(self) -> None:
        self.open_editor("# ")
        self.xdotool("key", "a", "b", "c", "ctrl+z", "ctrl+z", "ctrl+shift+z")
        self.assert_saves("# ab")

    def test_the_sandbox_undoes_and_redoes(self) -> None:
        self.open_editor("")
        self.xdotool("key", "Escape", "f", "r", "ctrl+z", "ctrl+z", "ctrl+shift+z")
        self.assert_saves("loop flush\n")

    def test_any_script_is_typed_copied_and_pasted_whole(self) -> None:
        line = "#\t😀 㐀 \U00020bb7 "
        self.open_editor(line)
        self.xdotool("type", FOREIGN_LETTERS)
        self.xdotool("key", "Return", "ctrl+a", "ctrl+c", "ctrl+End", "ctrl+v", "Escape", "ctrl+v")
        self.assert_saves(f"{line}{FOREIGN_LETTERS}\n" * 3)

    def test_no_key_is_lost_as_a_dialog_closes(self) -> None:
        self.file = self.folder / "mine.scenario"
        self.file.write_text("")
        self.open_window()
        self.xdotool("key", "--delay", "0", "ctrl+o", "Next", "Return", "e", "numbersign")
        self.assert_saves("#")

    def test_different_chinese_characters_look_different(self) -> None:
        self.open_editor("# ")
        pictures = set()
        for letter in "中文":
            self.xdotool("type", letter)
            self.wait_until(lambda: any(letter.encode() in draft for draft in self.drafts()),
                            "the letter never reached a draft")
            self.rest()
            pictures.add(self.pixels(EDITOR))
            self.xdotool("key", "BackSpace")
        self.assertEqual(len(pictures), 2)

    def drafts(self) -> list[bytes]:
        try:
            return [file.read_bytes() for file in self.folder.glob("highwater/drafts/*.scenario")]
        except FileNotFoundError:  # A newer one has just replaced it.
            return []

    def test_a_new_scenario_replaces_the_one_being_typed_in(self) -> None:
        self.open_editor("# mine")
        self.xdotool("key", "ctrl+n", "f")
        self.quit()
        self.assertEqual(self.drafts(), [b"sndbuf 4096\nwatermarks 2048 4096\n\nloop flush\n"])


unittest.main()
