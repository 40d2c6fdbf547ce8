"""Every fault of service/Faults.java, among healthy channels: from a dump, and live."""
import gzip
import unittest

from jvms import SECRET, JvmTest, channel_of, rules_on, service_classpath


class PlantedFaults(JvmTest):
    def check(self, release, transport, jdk, version, copies=1, **options):
        arguments = [service_classpath("shaded"), transport] if copies > 1 else [transport]
        process = self.start_service(release, *arguments, jdk=jdk, **options)
        self.ask("dump", "heap.hprof")
        reports = {"dump": self.diagnose("heap.hprof", "-o", "dump.hwtrace"),
                   "live": self.diagnose(process, "-o", "live.hwtrace")}
        truth = self.truth()
        self.assertIn(SECRET, (self.folder / "heap.hprof").read_bytes())
        for source, report in reports.items():
            with self.subTest(source):
                self.assert_is_true(report, truth, source)
                self.assert_names_the_places(report)
                saved = (self.folder / f"{source}.hwtrace").read_bytes()
                self.assertNotIn(SECRET, saved)
                self.assertIn(f'"netty":"{version}"'.encode(), saved.split(b"\n")[0])
                self.assertEqual(self.diagnose(f"{source}.hwtrace"), report)
        writers = channel_of(reports["live"], self.link_of("goesOnWriting")["remote"])["writers"]
        self.assertRegex(" ".join(writer["frames"][0] for writer in writers), r"^Faults\.publish\(Faults\.java:\d+\)$")
        self.assertNotRegex(self.log.read_text(), "highwater:|Exception|Error")
        return reports

    def assert_is_true(self, report, truth, source):
        found = {(channel["local"], channel["remote"]): channel for channel in report["channels"]}
        self.assertEqual(set(found), {(link["local"], link["remote"]) for link in truth})
        for link in truth:
            with self.subTest(link["name"]):
                channel = found[link["local"], link["remote"]]
                self.assertEqual(rules_on(report, channel), sorted(link[source].split()))
                self.assertEqual({key: channel[key] for key in link["figures"]}, link["figures"])
        self.assertEqual([(finding["rule"], finding["severity"]) for finding in report["findings"]
                          if finding["channel"] is None], [("total-budget", "note")])
        self.assertEqual(report["warnings"], [])

    def assert_names_the_places(self, report):
        blocked = next(finding for finding in report["findings"] if finding["rule"] == "blocked-loop")
        self.assertRegex(" ".join(blocked["evidence"]), r"Faults\.queryTheDatabase\(Faults\.java:\d+\)")
        places = [(each["handler"], each["place"]) for channel in report["channels"]
                  for each in channel.get("holdings", [])]
        for place in ("GlobalTrafficShapingHandler", "channelQueues"), ("Faults$Outbox", "letters"), \
                     ("SslHandler", "pendingUnencryptedWrites"), ("ChannelTrafficShapingHandler", "messagesQueue"):
            self.assertIn(place, places)
        has_http2 = any(link["name"] == "overrunsAnHttp2Window" for link in self.truth())
        self.assertEqual(("Http2FrameCodec", "stream 1") in places, has_http2)
        self.assertRegex(" ".join(report["remarks"]), r"not searched for buffers.*Healthy\$1")

    def test_4_1_48_on_17(self):
        reports = self.check("4.1.48", "nio", 17, "")
        whole = (self.folder / "heap.hprof").read_bytes()
        (self.folder / "heap.hprof.gz").write_bytes(gzip.compress(whole, 1))
        self.assertEqual(self.diagnose("heap.hprof.gz"), reports["dump"])

    def test_4_1_48_on_25(self):
        self.check("4.1.48", "nio", 25, "")

    def test_4_1_118_on_17(self):
        self.check("4.1.118", "nio", 17, "4.1.118")

    def test_4_1_118_with_epoll_on_8(self):
        self.check("4.1.118", "epoll", 8, "4.1.118")

    def test_shaded_on_17(self):
        self.check("shaded", "nio", 17, "")

    def test_4_1_118_beside_a_shaded_copy_on_25(self):
        self.check("4.1.118", "nio", 25, "", copies=2, main="TwoCopies")

    def test_4_2_7_with_epoll_on_17(self):
        self.check("4.2.7", "epoll", 17, "4.2.7")

    def test_4_2_7_with_epoll_on_25(self):
        self.check("4.2.7", "epoll", 25, "4.2.7")

    def test_4_2_7_with_nio_and_zgc_on_25(self):
        self.check("4.2.7", "nio", 25, "4.2.7", flags=["-XX:+UseZGC"])


if __name__ == "__main__":
    unittest.main()
