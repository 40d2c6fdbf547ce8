"""The agent's other uses, and that none of them harms the service."""
import json
import os
import re
import shutil
import signal
import subprocess
import time
import unittest
import zipfile
from pathlib import Path

from jvms import PROGRAM, SECRET, JvmTest, agent_jar, channel_of, java, rules_on

HEALTHY = ["requestsAndReplies", "obedientWriterAndSlowReader", "oneLargeMessageAmongSmallOnes", "chunkedStream"]


def sockets_of(process):
    links = (os.readlink(file) for file in Path(f"/proc/{process}/fd").iterdir())
    inodes = {link[8:-1] for link in links if link.startswith("socket:")}
    tables = (Path(f"/proc/{process}/net/{name}") for name in ("tcp", "tcp6", "udp", "udp6"))
    return {line.split()[9] for table in tables if table.exists() for line in table.read_text().splitlines()} & inodes


class Attaching(JvmTest):
    def test_it_leaves_nothing_behind_and_can_come_again(self):
        process = self.start_service("4.1.118", "nio", "requestsAndReplies", "leavesTheLoopAsleep", "ignoresTheMarks")
        sockets, files = sockets_of(process), set(Path("/tmp").glob("highwater-??????"))
        sleeper = self.link_of("leavesTheLoopAsleep")["remote"]
        for _ in range(2):
            report = self.diagnose(process, "--seconds", 1.5)
            # One task of ours would have woken that loop.
            self.assertEqual(rules_on(report, channel_of(report, sleeper)), ["sleeping-loop"])
            self.assertEqual(self.highwater("record", process, "--seconds", 0.2, "-o", "a.hwtrace").returncode, 0)
            self.assertEqual((self.ask("hooks"), self.ask("threads")), ("0", "0"))
        self.assertEqual((sockets_of(process), set(Path("/tmp").glob("highwater-??????"))), (sockets, files))
        self.assertEqual(self.ask("collect", "ignoresTheMarks"), "true")

    def test_a_jvm_without_netty_is_told_so(self):
        (self.folder / "Idle.java").write_text(
            "class Idle { public static void main(String[] a) throws Exception {"
            " System.out.println(); System.in.read(); } }")
        for flags, words in ([], "no channel of Netty"), (["-XX:+DisableAttachMechanism"], "sent no signal"):
            process = self.start(java(), *flags, "Idle.java")
            process.stdout.readline()
            run = self.highwater("diagnose", process.pid)
            self.assertEqual((run.returncode, run.stdout), (2, ""))
            self.assertIn(words, run.stderr)
        process.send_signal(signal.SIGSTOP)
        os.waitpid(process.pid, os.WUNTRACED)
        self.assertIn("is stopped", self.highwater("diagnose", process.pid).stderr)

    def test_a_jvm_that_is_short_of_heap_is_left_alone(self):
        process = self.start_service("4.1.118", "nio", "ignoresTheMarks",
                                     flags=["-Xmx64m", "-XX:+UseSerialGC", "-XX:+ExitOnOutOfMemoryError"])
        self.ask("fill", 500_000)
        self.assertIn("less than 8 MB of heap", self.highwater("diagnose", process).stderr)
        self.assertEqual(self.ask("threads"), "0")

    def test_an_interruption_or_the_jvms_end_leaves_no_files(self):
        process = self.start_service("4.1.118", "nio", "ignoresTheMarks")
        files = set(Path("/tmp").glob("highwater-??????"))
        for interrupts in True, False:
            with subprocess.Popen([PROGRAM, "diagnose", str(process), "--seconds", "60"], stderr=subprocess.PIPE,
                                  text=True) as visit:
                self.assertIn("Taking samples", visit.stderr.readline())
                time.sleep(1)
                visit.terminate() if interrupts else self.service.kill()
                self.assertEqual(visit.wait(20), -signal.SIGTERM if interrupts else 2)
                self.assertEqual("ended while" in visit.stderr.read(), not interrupts)
            self.assertEqual(set(Path("/tmp").glob("highwater-??????")), files)

    def test_a_loop_that_waits_on_a_socket_with_no_task_queued(self):
        process = self.start_service("4.1.118", "nio", "readsABlockingSocket")
        self.ask("dump", "heap.hprof")
        for source, severity in (["heap.hprof"], "note"), ([process, "--seconds", 1.5], "problem"):
            finding, = self.diagnose(*source)["findings"]
            self.assertEqual((finding["rule"], finding["severity"]), ("blocked-loop", severity))
            self.assertIn("Passing.java", finding["evidence"][1])

    @unittest.skipUnless(os.geteuid() == 0, "only root can be another user")
    def test_root_can_look_at_another_users_jvm(self):
        self.folder.chmod(0o777)
        process = self.start_service("4.1.48", "nio", "ignoresTheMarks", user="nobody", group="nogroup", apart=True)
        self.assertEqual(self.diagnose(process, "--seconds", 0.1)["findings"][0]["rule"], "ignores-backpressure")


class Recording(JvmTest):
    def record(self, process, *options):
        run = self.highwater("record", process, "-o", "a.hwtrace", *options)
        self.assertEqual(run.returncode, 0, run.stderr)
        self.assertNotIn(SECRET, (self.folder / "a.hwtrace").read_bytes())
        return [json.loads(line) for line in (self.folder / "a.hwtrace").read_text().splitlines()[1:]]

    def test_chosen_channel_with_its_java_frames(self):
        process = self.start_service("4.2.7", "epoll", "goesOnWriting", "requestsAndReplies", jdk=25)
        remote = self.link_of("goesOnWriting")["remote"]
        lines = self.record(process, "--channel", remote, "--seconds", 1)
        self.assertEqual({line["remote"] for line in lines if line["kind"] == "channel_named"}, {remote})
        frames = {line["id"]: line for line in lines if line["kind"] == "frame"}
        write = next(line for line in lines if line["kind"] == "write_called")
        stack, frame = [], write["frame"]
        while frame:
            stack.append(frames[frame]["function"].partition("(")[0])
            frame = frames[frame]["caller"]
        self.assertEqual(stack[0], "io.netty.channel.AbstractChannelHandlerContext.write")
        self.assertIn("Faults.publish", stack)
        kinds = {line["kind"] for line in lines if line.get("message") == write["message"]}
        self.assertLessEqual({"task_queued", "task_started", "handler_entered", "entry_created"}, kinds)
        wakers = {line["thread"] for line in lines if line["kind"] == "loop_woken" and line["by_other_thread"]}
        self.assertEqual(wakers, {write["thread"]})
        report = self.diagnose("a.hwtrace")
        self.assertEqual(rules_on(report, report["channels"][0]), ["ignores-backpressure"])
        self.assertRegex(report["channels"][0]["writers"][0]["frames"][0], r"^Faults\.publish")
        self.assertEqual(report["warnings"], [f"Only channels with {remote} in their addresses were recorded. "
                                              "The service's other channels were not looked at."])
        run = self.highwater("record", process, "--channel", 1, "--seconds", 0.1, "-o", "b.hwtrace")
        self.assertIn("no channel has 1 in", run.stderr)

    def test_healthy_channels_get_no_problem(self):
        self.record(self.start_service("4.1.118", "nio", *HEALTHY))
        report = self.diagnose("a.hwtrace")
        self.assertEqual((len(report["channels"]), report["warnings"]), (len(HEALTHY), []))
        self.assertEqual([finding for finding in report["findings"] if finding["severity"] == "problem"], [])

    def test_faults_that_only_events_show(self):
        process = self.start_service("4.1.48", "nio", "misbehavesNowAndThen")
        self.record(process, "--seconds", 1)
        self.assertLessEqual({"reordered", "reentrant-write", "close-loses-data"},
                             {finding["rule"] for finding in self.diagnose("a.hwtrace")["findings"]})

    def test_lost_events_are_marked_and_the_state_is_found_again(self):
        process = self.start_service("4.1.118", "nio", "writesInBursts")
        kinds = [line["kind"] for line in self.record(process, "--seconds", 2)]
        gap = kinds.index("gap")
        self.assertIn("channel_found", kinds[gap:])
        self.assertIn("write_called", kinds[gap:])


class FlightRecorder(JvmTest):
    def fly(self, options, *cases):
        self.start_service("4.1.118", "nio", "requestsAndReplies", *cases,
                           flags=[f"-javaagent:{agent_jar()}={options}"])

    def await_file(self, pattern):
        for _ in range(300):
            if files := list(self.folder.glob(pattern)):
                return files[0]
            time.sleep(0.1)
        self.fail(self.log.read_text())

    def test_it_saves_when_a_channel_passes_the_limit(self):
        self.fly("limit=600 KB", "peerStalls")
        self.assertNotEqual(self.ask("hooks"), "0")
        time.sleep(2)
        self.assertEqual(list(self.folder.glob("highwater-*")), [])
        self.ask("plant", "goesOnWriting")
        remote = self.link_of("goesOnWriting")["remote"]
        events = self.await_file("highwater-*-events.hwtrace")
        for file, rules in ((events.name.replace("-events", ""), ["ignores-backpressure", "peer-stalled"]),
                            (events, ["ignores-backpressure"])):
            report = self.diagnose(file)
            self.assertEqual(rules_on(report, channel_of(report, remote)), rules)
            self.assertIn("Faults.publish", json.dumps(channel_of(report, remote)["writers"]))
        self.assertEqual(len(list(self.folder.glob("highwater-*"))), 2)
        self.assertEqual(self.ask("collect", "peerStalls"), "true")
        # A visit shares the hooks, and leaves them in.
        self.assertTrue(self.diagnose(self.service.pid, "--seconds", 0.1)["findings"])
        self.assertNotEqual(self.ask("hooks"), "0")

    def test_it_sees_what_netty_does_not_count(self):
        self.fly("limit=0.5m", "queuesInItsOwnList")
        self.assertEqual(self.diagnose(self.await_file("highwater-*.hwtrace"))["findings"][0]["rule"], "hidden-queue")

    def test_a_wrong_option_does_not_stop_the_service(self):
        for options, words in ("limit=much", "limit must be a size"), ("dir=nowhere", "nowhere is no folder"):
            self.fly(options)
            self.assertIn(words, self.log.read_text())


class TheJarAlone(JvmTest):
    def run_jar(self, *arguments, jdk=17):
        return subprocess.run([java(jdk), "-jar", shutil.copy(agent_jar(), self.folder / "any name.jar"),
                               *map(str, arguments)], capture_output=True, text=True, cwd=self.folder, timeout=60)

    def test_it_writes_a_trace_to_carry_away(self):
        for jdk, its_jdk, mode in (8, 8, "sample"), (8, 17, "sample"), (25, 25, "record"):
            process = self.start_service("4.1.118", "nio", "ignoresTheMarks", jdk=its_jdk)
            run = self.run_jar(mode, process, "out, 1.hwtrace", "seconds=0.2", jdk=jdk)
            self.assertEqual(run.returncode, 0, run.stderr)
            self.assertEqual(self.diagnose("out, 1.hwtrace")["findings"][0]["rule"], "ignores-backpressure")

    def test_it_sends_no_signal_to_what_is_no_jvm(self):
        process = self.start("sleep", 60)
        self.assertIn("no HotSpot JVM", self.run_jar("sample", process.pid, "out").stderr)
        self.assertIsNone(process.poll())

    def test_all_its_classes_are_its_own_and_for_java_8(self):
        with zipfile.ZipFile(agent_jar()) as jar:
            for name in filter(re.compile(r".*\.class").fullmatch, jar.namelist()):
                self.assertTrue(name.startswith("highwater/agent/"), name)
                self.assertLessEqual(jar.read(name)[7], 52, name)


if __name__ == "__main__":
    unittest.main()
