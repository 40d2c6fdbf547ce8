#include "support/random_scenario.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <initializer_list>
#include <random>

namespace highwater::test {
namespace {

class Author {
public:
    explicit Author(unsigned seed) : random_(seed) {}

    std::string scenario() {
        std::string text = pick({"sndbuf 300\n", "sndbuf 5000\n"});
        text += pick({"watermarks 200 400\n", "watermarks 500 500\n", "watermarks 0 900\n"});
        text += pick({"", "spin 2\n"}) + pick({"", "", "auto-close off\n"}) + "handler encoder\n";
        for (int count = 0; count < 40; ++count) {
            text += step() + "\n";
        }
        return text + "loop run\nloop close\nloop run\n";
    }

    std::string service() {
        std::string text = "channels 3\nwatermarks 300 900\n";
        text += pick({"sndbuf 300\n", "sndbuf 5000\n"});
        text += pick({"", "listener watermarks 1 2\n"});
        text += pick({"", "", "max-tasks 4\n"});
        text += pick({"", "", "memory 5000\n"});
        for (unsigned count = below(4); count > 0; --count) {
            text += "handler " + pick({"consolidate 3", "write-timeout 900", "idle 300",
                                       "shape 500", "queue", "swallow-flush"});
            text += pick({"\n", "\n", " on executor\n", " on executor2\n"});
        }
        text += pick({"handler chunked\n", "handler chunked on executor\n"});
        text += "handler encoder on executor2\nhandler encoder on executor\n";
        for (int count = 0; count < 40; ++count) {
            text += service_step() + "\n";
        }
        // A close may be rejected, and each handler's removal may take two changes of thread.
        const std::string settle = "executor run\nexecutor2 run\nloop run\n";
        return text + "repeat 10\nloop c1 close\n" + settle + "loop c2 close\n" + settle +
               "loop c3 close\n" + settle + "end\n";
    }

private:
    unsigned below(unsigned bound) { return static_cast<unsigned>(random_() % bound); }

    std::string pick(std::initializer_list<const char*> choices) {
        return choices.begin()[below(static_cast<unsigned>(choices.size()))];
    }

    std::string recent_message() {
        return fmt::format("m{}", writes_ - std::min(writes_ - 1, below(3)));
    }

    std::string action() {
        const unsigned roll = below(100);
        if (roll < 55) {
            ++writes_;
            std::string text = pick({"write ", "write ", "write-flush "});
            text += pick({"0", "1", "100", "450", "heap 70", "composite 30+0+200", "file 400",
                          "object 90", "bad-object"});
            return text + (below(10) == 0 ? " void" : "");
        }
        if (roll < 75) {
            return "cancel " + recent_message();
        }
        return roll < 96 ? pick({"flush", "flush", "flush", "user-bit 1 set", "user-bit 1 clear"})
                         : pick({"close", "shutdown-output"});
    }

    std::string step() {
        const unsigned roll = below(100);
        if (roll < 55) {
            const std::string thread = pick({"loop ", "loop ", "app ", "app2 "});
            return thread + action();
        }
        if (roll < 65) {
            return "on writable " +
                   pick({"flush", "flush", "close", "shutdown-output", "write-flush 10"});
        }
        if (roll < 72) {
            const std::string trigger = below(2) == 0 ? "unwritable" : "done " + recent_message();
            return "on " + trigger + " " + action();
        }
        return roll < 99 ? pick({"loop task", "loop run", "loop select", "peer read all",
                                 "peer read 150", "socket limit 60"})
                         : "peer reset";
    }

    std::string channel() { return pick({"", "c2 ", "c3 ", "all "}); }

    std::string service_action() {
        std::string text = channel();
        text += below(3) > 0 ? action()
                             : pick({"write-flush chunked 2000 by 400", "write-flush 300 unheard",
                                     "drain", "check", "notify"});
        return text + pick({"", "", "", " if writable", " x4 while writable", " x2 if unwritable"});
    }

    std::string service_step() {
        const unsigned roll = below(100);
        if (roll < 40) {
            const std::string thread = pick({"loop ", "app ", "app2 ", "executor "});
            return thread + service_action();
        }
        if (roll < 48) {
            std::string text = "on " + channel();
            text += pick({"writable ", "unwritable ", "read ", "read-complete ", "idle "});
            return text + service_action();
        }
        if (roll < 56) {
            const std::string start = "whenever " + channel();
            return start + pick({"read write-flush 200", "read c2 write it",
                                 "read-complete all flush", "unwritable c1 auto-read off",
                                 "writable c1 auto-read on", "idle write-flush 1 if writable"});
        }
        if (roll < 70) {
            const std::string start = "peer " + channel();
            return start +
                   pick({"send 100 x3", "send 2048", "send 900 x5", "read all", "read 150"});
        }
        return roll < 99
                   ? pick({"loop run", "loop run", "loop task", "executor run", "executor task",
                           "executor2 run", "wait 400", "loop block 350", "app2 await"})
                   : "peer c2 reset";
    }

    std::mt19937 random_;
    unsigned writes_ = 1;
};

}  // namespace

std::string random_scenario(unsigned seed) { return Author(seed).scenario(); }

std::string random_service(unsigned seed) { return Author(seed).service(); }

}  // namespace highwater::test
