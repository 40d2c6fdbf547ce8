"""Uses the real window at random: [SEED=n] [STEPS=n] random_use_test.py PROGRAM.

After each step it must answer a key with a whole picture, and have raised no OpenGL error.
"""
import os
import random
import unittest

from desktop import FOREIGN_LETTERS, Desktop

SEED = int(os.environ.get("SEED", "1"))
STEPS = int(os.environ.get("STEPS", "60"))

# Each theme's header and background, as the display stores them.
DARK = bytes.fromhex("291f1b"), bytes.fromhex("191311")
LIGHT = bytes.fromhex("ffffff"), bytes.fromhex("efe9e6")
UNDER_A_DIALOG = 0.45

# Without "c", which would start a compiler, and without what spells a path.
LETTERS = "abdefmnoprstuvwxyzSWX0123 #?+-[]" + FOREIGN_LETTERS * 2
KEYS = ["Right", "Down", "End", "Home", "space", "Escape", "BackSpace", "Next Prior", "ctrl+Next",
        "ctrl+o", "ctrl+s", "ctrl+e", "ctrl+n", "ctrl+z", "ctrl+shift+z", "question", "slash"]


def looks_like(pixel: bytes, colour: bytes) -> bool:
    return any(all(abs(seen - wanted * light) <= 2 for seen, wanted in zip(pixel, colour))
               for light in (1, UNDER_A_DIALOG))


class RandomUse(Desktop):
    width, height = 2000, 1200
    depth_of_folder = STEPS  # A step takes a file dialog up by one folder at most.

    def test_the_window_draws_and_answers_after_every_step(self) -> None:
        self.random = random.Random(SEED)
        self.theme = DARK
        (self.folder / "水位 ж.scenario").write_text("app write 1000 x9  # 写入\nloop run\n")
        self.open_window(is_still=False)
        self.window = self.xdotool("search", "--name", "^highwater$").strip()
        self.xdotool("windowfocus", "--sync", self.window, "windowmove", self.window, "0", "0")
        self.size = (1600, 900)

        # Dealt like cards, so that every kind comes up, whatever the seed.
        kinds = [self.resize, self.resize, self.zoom, self.switch_tab, self.click_anywhere,
                 self.click_anywhere, self.drag, self.scroll, self.type_letters, self.edit_scenario,
                 self.press_key, self.press_key, self.move_focus]
        hand, steps = [], []
        try:
            while len(steps) < STEPS:
                hand = hand or self.random.sample(kinds, len(kinds))
                steps.append([str(word) for word in hand.pop()()])
                self.xdotool(*steps[-1])
                self.assert_answers()
            self.quit()
        except Exception as failure:
            failure.add_note(f"SEED={SEED}, after these steps of xdotool:")
            failure.add_note("\n".join(map(str, steps)))
            raise

    def assert_answers(self) -> None:
        """Changes the theme, and waits to see that from corner to corner."""
        self.theme = LIGHT if self.theme == DARK else DARK
        self.xdotool("key", "ctrl+t")
        width, height = self.size

        def is_drawn() -> bool:
            return (looks_like(self.pixels((0, 0, 1, 1)), self.theme[0])
                    and looks_like(self.pixels((width - 1, height - 1, width, height)), self.theme[1])
                    and len(set(self.pixels((0, 0, width, height // 2)))) > 30)
        self.wait_until(is_drawn, "the window did not answer with a whole picture")
        self.assert_no_opengl_error()

    def place(self) -> tuple[int, int]:
        """Anywhere but the corner where the theme's button is."""
        width, height = self.size
        x, y = self.random.randrange(width), self.random.randrange(height)
        return self.place() if x > 0.75 * width and y < 0.13 * height else (x, y)

    def resize(self) -> list:
        anything = self.random.randint(200, self.width), self.random.randint(120, self.height)
        self.size = self.random.choice([anything, anything, (1024, 640), (1280, 720), (320, 200)])
        return ["windowsize", self.window, *self.size]

    def zoom(self) -> list:
        key = self.random.choice(["ctrl+equal", "ctrl+equal", "ctrl+minus"])
        return ["key", *[key] * self.random.randint(1, 6)]

    def switch_tab(self) -> list:
        return ["key", "Escape", "Escape", *["ctrl+Tab"] * self.random.randint(1, 4)]

    def click_anywhere(self) -> list:
        return ["mousemove", *self.place(), "click", self.random.choice([1, 1, 1, 3])]

    def drag(self) -> list:
        return ["mousemove", *self.place(), "mousedown", 1,
                "mousemove", *self.place(), "mouseup", 1]

    def scroll(self) -> list:
        return ["mousemove", *self.place(),
                "click", "--repeat", 3, "--delay", 1, self.random.choice([4, 5])]

    def letters(self) -> str:
        return "".join(self.random.choices(LETTERS, k=self.random.randint(1, 8)))

    def type_letters(self) -> list:
        return ["type", "--args", 1, "--", self.letters(),
                *self.random.choice([[], ["key", "Return"]])]

    def edit_scenario(self) -> list:
        """Opens the one file there is, from the list, and types in it."""
        return ["key", "Escape", "Escape", "ctrl+o", "Next", "Return", "e",
                "type", "--", self.letters()]

    def press_key(self) -> list:
        return ["key", *self.random.choice(KEYS).split()]

    def move_focus(self) -> list:
        """From the last panes, which are far from the theme's button."""
        return ["key", "Escape", "Escape", *["shift+F6"] * self.random.randint(1, 2),
                *["Tab"] * self.random.randint(0, 4),
                self.random.choice(["Return", "Right", "Down", "End"])]


unittest.main()
