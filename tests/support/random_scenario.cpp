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

    std::mt19937 random_;
    unsigned writes_ = 1;
};

}  // namespace

std::string random_scenario(unsigned seed) { return Author(seed).scenario(); }

}  // namespace highwater::test
