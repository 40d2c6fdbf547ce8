// Writers that do as the lessons say never get a problem, whatever their peers do meanwhile.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <random>

#include "visualizer/diagnosis/findings.hpp"

namespace highwater::test {
namespace {

class WellBehavedService {
public:
    explicit WellBehavedService(unsigned seed) : random_(seed) {}

    std::string scenario() {
        const int high = one_of({300, 2048, 8192, 65'536});
        size_ = one_of({high / 20, high / 3, high, 6 * high});
        add("netty {}", one_of({"4.0.29", "4.1.48", "4.1.118", "4.2.7"}));
        const bool is_modern = text_.find("4.0.29") == std::string::npos;
        add("sndbuf {}\nwatermarks {} {}", one_of({high / 4, high, 8 * high}), high / 2, high);
        add("channels {}\nspin {}\nhandler encoder", one_of({2, 3}), one_of({1, 16}));
        add("{}", one_of({"", "handler idle 7s", "handler write-timeout 1h",
                          is_modern ? "handler consolidate 4" : ""}));
        const auto style =
            one_of({&WellBehavedService::write_on_loop, &WellBehavedService::write_from_threads,
                    &WellBehavedService::feed_relay});
        if (style == &WellBehavedService::write_on_loop) {
            add("whenever all writable write-flush {} x9 while writable", size_);
        } else if (style == &WellBehavedService::feed_relay) {
            size_ = std::min(size_, high / 3);
            add("whenever c1 read c2 write-flush it\nwhenever c2 unwritable c1 auto-read off");
            add("whenever c2 writable c1 auto-read on");
        }
        for (int round = 0; round < 12; ++round) {
            (this->*style)();
            add("wait {}\nloop run", one_of({0, 1, 900}));
            add("wait {}", one_of({0, 10, 3000, 60'000}));
            add("peer {} read {}", one_of({"c1", "c2", "all"}), one_of({"1", "200", "all"}));
            add("loop run");
        }
        add("peer all read all\nloop run");
        return text_;
    }

private:
    void write_on_loop() {
        add("loop {} {} {}{} x40 while writable", one_of({"c1", "all"}),
            one_of({"write", "write-flush"}), one_of({"", "heap ", "object "}), size_);
        add("loop all flush");
    }

    void write_from_threads() {
        const char* thread = one_of({"app", "worker"});
        add("{} {} {} {} {} x40 {} writable", thread, one_of({"c2", "all"}),
            one_of({"write", "write-flush"}), size_, one_of({"", "void", "unheard"}),
            one_of({"if", "while"}));
        add("loop task x{}\n{} all flush", one_of({1, 3}), thread);
    }

    void feed_relay() { add("peer c1 send {} x{}", size_, one_of({1, 2, 5})); }

    template <typename Value>
    Value one_of(std::initializer_list<Value> values) {
        return values.begin()[random_() % values.size()];
    }

    template <typename... Values>
    void add(fmt::format_string<Values...> pattern, Values&&... values) {
        text_ += fmt::format(pattern, std::forward<Values>(values)...) + '\n';
    }

    std::mt19937 random_;
    std::string text_;
    int size_ = 0;
};

TEST(Diagnosis, WellBehavedWritersNeverGetAProblem) {
    int pushed_back = 0;
    int stalled = 0;
    constexpr int runs = 200;
    for (unsigned seed = 0; seed < runs; ++seed) {
        const std::string scenario = WellBehavedService(seed).scenario();
        const playback::SharedRun run = run_of(scenario);
        ASSERT_EQ(problems_of(run->diagnosis()), Rules{}) << "seed " << seed << '\n' << scenario;
        pushed_back += run->has(trace::EventKind::unwritable_changed) ? 1 : 0;
        stalled += std::ranges::count(rules_of(run->diagnosis()), "note: peer-stalled") > 0 ? 1 : 0;
    }
    EXPECT_GT(pushed_back, runs / 2);
    EXPECT_GT(stalled, runs / 2);
}

}  // namespace
}  // namespace highwater::test
