"""Starts the JVMs that these tests look at. No other process is ever attached to."""
import functools
import json
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
PROGRAM = ROOT / "build/highwater"
SECRET = b"SECRET-PAYLOAD"


def output_of(*command):
    return subprocess.run(list(map(str, command)), check=True, stdout=subprocess.PIPE, text=True).stdout.strip()


def java(jdk=17):
    return Path(output_of(HERE / "java-home", jdk)) / "bin/java"


@functools.cache
def agent_jar():
    return output_of(PROGRAM, "agent")


@functools.cache
def service_classpath(release):
    """Compiles the service for that Netty."""
    netty = output_of(HERE / "../netty/classpath", release)
    folder = ROOT / "build/jvm-service" / release
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    for source in (HERE / "service").glob("*.java"):
        if source.stem != "Http2Faults" or release not in ("4.0.29", "4.1.48"):
            package = "org.sparkproject.io.netty" if release == "shaded" else "io.netty"
            (folder / source.name).write_text(source.read_text().replace("io.netty", package))
    output_of("javac", "--release", 8, "-Xlint:all,-path,-classfile", "-Werror", "-cp", netty, "-d", folder,
              *folder.glob("*.java"))
    return f"{folder}:{netty}"


class JvmTest(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def start(self, *command, **options):
        self.log = self.folder / "service.log"
        process = subprocess.Popen(list(map(str, command)), stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True,
                                   stderr=self.enterContext(self.log.open("w")), cwd=self.folder, **options)
        self.enterContext(process)
        self.addCleanup(process.kill)
        return process

    def start_service(self, release, *arguments, jdk=17, flags=(), main="Service", apart=False, **options):
        """If it is `apart`, it reads nothing in the checkout, which another user may not."""
        classes = service_classpath(release)
        if apart:
            own, others = classes.split(":", 1)
            classes = f"{shutil.copytree(own, self.folder / 'classes')}:{others}"
        self.service = self.start(java(jdk), "-Xmx512m", "-XX:TieredStopAtLevel=1", "-XX:+UnlockDiagnosticVMOptions",
                                  "-XX:+BytecodeVerificationLocal", "-Dio.netty.leakDetection.level=disabled", *flags,
                                  "-cp", classes, main, *arguments, **options)
        self.assertEqual(self.service.stdout.readline(), "READY\n", self.log.read_text())
        return self.service.pid

    def ask(self, *words):
        print(*words, file=self.service.stdin, flush=True)
        return self.service.stdout.readline().strip()

    def truth(self):
        return [link for site in json.loads(self.ask("truth")) for link in site]

    def link_of(self, case):
        return next(link for link in self.truth() if link["name"] == case and link["live"].strip())

    def highwater(self, *arguments):
        return subprocess.run([PROGRAM, *map(str, arguments)], capture_output=True, text=True, cwd=self.folder,
                              timeout=150)

    def diagnose(self, *arguments):
        run = self.highwater("diagnose", *arguments, "--format", "json")
        self.assertIn(run.returncode, (0, 1), run.stderr)
        return json.loads(run.stdout)


def rules_on(report, channel):
    return sorted(finding["rule"] for finding in report["findings"] if finding["channel"] == channel["id"])


def channel_of(report, remote):
    return next(channel for channel in report["channels"] if channel["remote"] == remote)
