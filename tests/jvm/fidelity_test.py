"""Random scenarios on real Netty: the agent changes no transcript, and its recording folds to the same states."""
import os
import re
import shutil
import subprocess
import unittest
from collections import defaultdict

from jvms import HERE, ROOT, JvmTest, agent_jar, output_of

NETTY = HERE.parent / "netty"
COUNT = int(os.environ.get("SCENARIOS", 100))
COMPARED = ["pending", "writable", "flushed", "unflushed", "tasks", "op_write", "sent", "auto_read", "unexplained"]


def figures_in(line):
    figures = {"auto_read": "no" if "auto_read=no" in line else "yes", "unexplained": "0",
               **dict(re.findall(r"(\w+)=(\S+)", line))}
    for key in "flushed", "unflushed":
        runs = [item.partition("*") for item in figures[key].strip("[]").split(",") if item]
        figures[key] = [size for size, _, count in runs for _ in range(int(count or 1))]
    return {key: figures[key] for key in COMPARED}


def states_in(transcript):
    """By step and channel."""
    states, step = {}, -1
    for line in transcript.splitlines():
        step += not line.startswith(" ")
        if state := re.match(r"  = (?:c(\d+) )?(.*)", line):
            states[step, int(state[1] or 1)] = figures_in(state[2])
    return states


class WithTheAgent(JvmTest):
    def play(self, folder, release, *options, **environment):
        subprocess.run([NETTY / "netty-oracle", *options, *sorted(folder.glob("*.scenario"))], check=True,
                       env={**os.environ, "NETTY_CLASSPATH": output_of(NETTY / "classpath", release), **environment})
        return {path.stem: path.read_text() for path in folder.glob("*.transcript")}

    def check(self, release):
        bare, watched = self.folder / "bare", self.folder / "watched"
        bare.mkdir()
        for options in [], ["--harsh"], ["--services"]:
            output_of(NETTY / "generate", bare, 700_000, COUNT, release, *options)
        shutil.copytree(bare, watched)
        transcripts = self.play(bare, release, "--save")
        self.assertEqual(len(transcripts), 3 * COUNT)
        self.assertEqual(transcripts, self.play(watched, release, "--record",
                                                JDK_JAVA_OPTIONS=f"-Xshare:off -javaagent:{agent_jar()}=limit=100g"))
        folded = defaultdict(dict)
        for line in output_of(ROOT / "build/tests/jvm/fold_states", *watched.glob("*.hwtrace")).splitlines():
            file, step, channel, state = line.split(" ", 3)
            folded[re.search(r"([^/]*)\.hwtrace", file)[1]][int(step), int(channel)] = figures_in(state)
        compared = sum(self.compare(name, states_in(transcripts[name]), states) for name, states in folded.items()
                       if " broken " not in transcripts[name])
        print(f"Netty {release}: {len(transcripts)} transcripts identical, {compared} states folded alike")
        self.assertGreater(compared, 20 * COUNT)

    def compare(self, name, real, folded):
        first = min(step for step, _ in folded)
        keys = [key for key in real if key[0] >= first]
        for step, channel in keys:
            sent_before = int(real[first - 1, channel]["sent"]) if first > 0 else 0
            expected = {**real[step, channel], "sent": str(int(real[step, channel]["sent"]) - sent_before)}
            self.assertEqual(folded.get((step, channel)), expected, f"{name}, step {step}, channel {channel}")
        return len(keys)

    def test_4_1_48(self):
        self.check("4.1.48")

    def test_4_1_118(self):
        self.check("4.1.118")

    def test_4_2_7(self):
        self.check("4.2.7")


if __name__ == "__main__":
    unittest.main()
