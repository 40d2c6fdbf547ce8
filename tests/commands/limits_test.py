"""Each limit of docs/limits.md is stated there, and refused under a cap on memory and processor time."""
import os
import resource
import subprocess
import unittest
from pathlib import Path

from program import HEADER, PROGRAM, ROOT, ProgramTest

KIB, MIB, GIB = 1 << 10, 1 << 20, 1 << 30
PAGE = (ROOT / "docs/limits.md").read_text()
SANITIZED = b"__asan_init" in Path(PROGRAM).read_bytes()
long_run = unittest.skipIf(SANITIZED, "it takes minutes without optimisation")


def capped(mib=256, seconds=2):
    """AddressSanitizer cannot start in a capped address space, so there it watches its own size."""
    def apply():
        most = seconds * (30 if SANITIZED else 1)
        resource.setrlimit(resource.RLIMIT_CPU, (most, most))
        if not SANITIZED:
            resource.setrlimit(resource.RLIMIT_AS, (mib * MIB, mib * MIB))
    return dict(preexec_fn=apply, env=os.environ | {"ASAN_OPTIONS": f"hard_rss_limit_mb={2 * mib + 512}"})


class Limits(ProgramTest):
    def assert_stated(self, number):
        spellings = [f"{number:,}"] + [
            f"{number // size} {unit}" for size, unit in [(KIB, "KiB"), (MIB, "MiB"), (GIB, "GiB")]
            if number % size == 0]
        self.assertTrue(any(f"| {spelling} |" in PAGE for spelling in spellings), spellings)


class Scenarios(Limits):
    def check(self, most, cause, scenario):
        """`scenario(n)` asks for n of the thing. A wrong last line shows that all before it was accepted."""
        self.assert_stated(most)
        self.write("s", scenario(most) + "\nlast\n")
        self.assert_refused(["transcript", "s"], 'found "last"', **capped())
        self.write("s", scenario(most + 1) + "\nlast\n")
        self.assert_refused(["transcript", "s"], cause.format(most), **capped())

    def test_file(self):
        self.check(16 * MIB, "at most {} bytes", lambda n: (("#" * 999 + "\n") * 17_000)[:n - len("\nlast\n")])
        self.assert_refused(["transcript", "/dev/zero"], "at most 16777216 bytes", **capped())

    def test_file_is_not_cut_short_to_fit(self):
        self.write("s", "#\r\n" * (6 * MIB))
        self.assert_refused(["show", "s", "--png", "s.png"], "at most 16777216 bytes", **capped())

    def test_line(self):
        self.check(64 * KIB, "longer than {} bytes", lambda n: "#" * n)

    def test_steps(self):
        self.check(200_000, "at most {} steps", lambda n: f"wait 1\nrepeat {n - 1}\nwait 1\nend")
        self.write("s", "repeat 200000\n" * 50 + "wait 1\n" + "end\n" * 50)
        self.assert_refused(["transcript", "s"], "at most 200000 steps", **capped())

    def test_actions(self):
        self.check(2_000_000, "at most {} actions", lambda n: f"loop write composite 1+1\nloop flush x{n - 2}")
        self.write("s", f"repeat 200000\nloop write composite {'1+' * 4000}1 x0\nend")
        self.assert_refused(["transcript", "s"], "at most 2000000 actions", **capped())

    def test_sizes(self):
        self.check(GIB, "from 0 to {}", lambda n: f"loop write {n}")
        self.check(GIB, "at most {} bytes", lambda n: f"loop write composite 1+{n - 1}")
        self.check(2 * GIB - 1, "from 0 to {}", lambda n: f"loop write file {n}")
        self.check(4 * GIB, "at most {} bytes of messages", lambda n: f"loop write 1g x4\nloop write {n - 4 * GIB}")

    def test_components(self):
        self.check(4096, "at most {} components", lambda n: "loop write composite " + "+".join(["1"] * n))

    def test_threads_and_handlers(self):
        self.check(64, "at most {} threads", lambda n: "".join(f"app{k} flush\n" for k in range(n)))
        self.check(64, "at most {} handlers", lambda n: "handler encoder\n" * n)

    def test_wait(self):
        self.check(86_400_000, "from 0 to {}", lambda n: f"wait {n}")

    def test_channels(self):
        self.check(1000, "from 1 to {}", lambda n: f"channels {n}")
        self.check(2_000_000, "at most {} actions",
                   lambda n: f"channels 1000\nloop all flush x1999\nloop flush x{n - 1_999_000}")
        self.check(2_000_000, "at most {} actions", lambda n: f"loop write chunked {n} by 1")
        self.write("s", "channels 1000\non all read all write 1g x2000000")
        self.assert_refused(["transcript", "s"], "at most 2000000 actions", **capped())

    def check_while_playing(self, most, cause, scenario, command=("transcript",), mib=256):
        self.assert_stated(most)
        self.write("s", scenario)
        self.assert_refused([*command, "s"], cause.format(most), stdout=subprocess.DEVNULL, **capped(mib, seconds=15))

    def test_system_calls(self):
        self.check_while_playing(2_000_000, "s:4: a scenario may make at most {} system calls",
                                 "sndbuf 1g\nspin 1g\nsocket limit 1\nloop write-flush file 1g")

    def test_nested_reactions(self):
        def chain(n):
            links = "".join(f"on c{k} unwritable c{k + 1} write 64k\n" for k in range(1, n + 1))
            return f"channels 99\n{links}loop write 64k"
        self.write("s", chain(64))
        self.assertIn("c65 writability writable=no", self.output_of("transcript", "s"))
        self.check_while_playing(64, "s:67: reactions may nest at most {} deep", chain(65))

    def test_blocking(self):
        self.check_while_playing(86_400_000, "s:2: a scenario may have at most {} milliseconds of blocking",
                                 "loop block 24h\nloop block 1")

    @long_run
    def test_work_that_never_ends(self):
        cause = "may play at most {} actions"
        self.check_while_playing(2_000_000, cause, "whenever writable user-bit 1 set\n"
                                 "whenever unwritable user-bit 1 clear\nloop user-bit 1 set\nloop run")
        self.check_while_playing(2_000_000, cause, "handler idle 1\nwait 24h")
        self.check_while_playing(5_000_000, "may visit at most {} channels", "channels 1000\nloop select x5001")

    @long_run
    def test_buffers_visited(self):
        cause = "may visit at most {} buffers"
        self.check_while_playing(100_000_000, cause, "repeat 200000\nloop write 1\nend")
        self.check_while_playing(100_000_000, cause,
                                 "socket limit 0\nloop write 1\nloop write 0 x20000\nloop flush\nloop select x1000000")

    @long_run
    def test_events_of_a_recording(self):
        self.check_while_playing(5_000_000, "s:65: a trace may have at most {} events",
                                 "handler encoder\n" * 64 + "loop write 1 x2000000", ["record", "-o", "t"], mib=1280)
        self.assertFalse((self.folder / "t").exists())

    def test_large_object_is_encoded_without_being_copied_again_and_again(self):
        self.write("s", "handler encoder\nloop write object 256m\n")
        self.assertIn("unflushed=[268435456]", self.output_of("transcript", "s", **capped(mib=480)))

    @unittest.skipIf(SANITIZED, "the sanitizer has its own way to run out of memory")
    def test_lack_of_memory_is_not_taken_for_a_failed_write(self):
        self.write("s", "handler encoder\nloop write object 1g\n")
        run = self.run_program("transcript", "s", **capped())
        self.assertEqual((run.returncode, run.stderr), (2, "There is not enough memory for this run.\n"))


class Traces(Limits):
    def check(self, most, what, line, **cap):
        """`line(k)` adds the k-th of the thing, so the refusal must cite the line after the last allowed."""
        self.assert_stated(most)
        with (self.folder / "t.hwtrace").open("w") as file:
            file.write(HEADER)
            file.writelines(f'{{"kind":{line(k)}}}\n' for k in range(1, most + 2))
        self.assert_too_much(f"t.hwtrace:{most + 2}: the trace has more than {most} {what}", **cap)

    def assert_too_much(self, cause, **cap):
        self.assert_refused(["show", "t.hwtrace", "--text"], cause, **capped(**cap))

    def test_file(self):
        self.assert_stated(2 * GIB)
        os.truncate(self.write("t.hwtrace", HEADER), 2 * GIB + 1)
        self.assert_too_much(f"more than {2 * GIB} bytes")

    def test_line(self):
        self.write("t.hwtrace", HEADER + " " * 64 * KIB + "\n" + " " * MIB)
        self.assert_too_much("t.hwtrace:3: the line is longer than 65536 bytes")

    @long_run
    def test_events(self):
        self.check(5_000_000, "events", lambda k: '"peer_reset"', mib=1280, seconds=15)

    def test_what_a_snapshot_holds(self):
        self.check(250_000, "channels", lambda k: f'"peer_reset","channel":{k}', seconds=5)
        self.check(4096, "threads", lambda k: f'"peer_reset","thread":"{k}"')
        self.check(4096, "threads", lambda k: f'"loop_asleep","executor":"{k}"')
        self.check(4096, "pools", lambda k: f'"pool_taken","pool":"{k}"')
        self.check(4096, "handlers", lambda k: f'"handler_added","channel":1,"subject":{k}')

    @long_run
    def test_hundred_thousand_channels_open_on_the_fullest(self):
        def found(k):
            pending = 900_000 if k == 77_777 else k % 100
            return (f'{{"kind":"channel_found","channel":{k}}}\n'
                    f'{{"kind":"channel_named","channel":{k},"name":"client {k}"}}\n'
                    f'{{"kind":"pending_changed","channel":{k},"new":{pending},"old":{pending}}}\n')
        self.write("t.hwtrace", '{"format":"hwtrace","version":2}\n{"kind":"checkpoint_began"}\n' +
                   "".join(map(found, range(1, 100_001))) + '{"kind":"checkpoint_ended"}\n')
        story = self.output_of("show", "t.hwtrace", "--text", **capped(mib=512, seconds=10))
        self.assertRegex(story, '100,000 channels.*"client 77777" holds most.*pending 900,000')

    @long_run
    def test_rows_of_the_tables(self):
        for line in (lambda k: f'"step","text":"{k}"', lambda k: f'"frame","id":{k},"function":"","caller":0',
                     lambda k: f'"site","id":{k},"file":"","line":1,"function":""'):
            self.check(1_000_000, "names, sites and frames", line, mib=512, seconds=10)

    def test_text_of_the_tables(self):
        self.assert_stated(64 * MIB)
        self.write("t.hwtrace", HEADER + "".join(f'{{"kind":"step","text":"{k:32768}"}}\n' for k in range(2100)))
        self.assert_too_much(f"t.hwtrace:2050: the trace has more than {64 * MIB} bytes of names")


class Others(Limits):
    def test_turns(self):
        self.assert_stated(10_000)
        self.assert_refused(["explore", "lost-wakeup", "--replay", "loop:10001"], "at most 10000 turns", **capped())
        self.assert_refused(["explore", "lost-wakeup", "--replay", "loop:" + "9" * 18], "at most 10000 turns",
                            **capped())

    def test_a_learners_file(self):
        self.assert_stated(4 * MIB)
        file = self.write("workspace/01-write-is-not-send/reply.cpp", "")
        os.truncate(file, 4 * MIB + 1)
        self.assert_refused(["reset", "1"], "reply.cpp: File too large", **capped())
        self.assertEqual(file.stat().st_size, 4 * MIB + 1)


unittest.main()
