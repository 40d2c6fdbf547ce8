#include "highwater/sim/explorer.hpp"

#include <bit>
#include <memory>
#include <random>
#include <stdexcept>
#include <utility>

#include "highwater/sim/referee.hpp"
#include "highwater/trace/recorder.hpp"

namespace highwater::sim {
namespace {

[[noreturn]] void throw_not_repeatable() {
    throw std::logic_error(
        "the program acted differently under one and the same schedule; it "
        "must keep no state between runs, and use no real time or chance");
}

/// The schedules that follow an earlier run for `shared_turns`, and then give a turn to `thread`.
struct Branch {
    std::shared_ptr<const std::vector<ThreadIndex>> earlier;
    std::size_t shared_turns = 0;
    ThreadIndex thread = 0;

    [[nodiscard]] std::size_t length() const { return earlier ? shared_turns + 1 : 0; }
    [[nodiscard]] ThreadIndex at(std::size_t turn) const {
        return turn < shared_turns ? (*earlier)[turn] : thread;
    }
};

class Search {
public:
    Search(const Program& program, const SearchOptions& options)
        : program_(program), options_(options) {}

    /// Each run takes the natural choice once its branch has ended, and every other choice that it
    /// passes becomes a new branch. So each schedule is tried once; and as the branches that cost
    /// a preemption wait for the next round, the first failure has the fewest.
    void try_all() {
        std::vector<Branch> this_round(1);
        for (int bound = 0; bound <= options_.preemption_bound && !this_round.empty(); ++bound) {
            std::vector<Branch> next_round;
            while (!this_round.empty()) {
                if (!may_go_on() || failure_) {
                    return;
                }
                const Branch branch = std::move(this_round.back());
                this_round.pop_back();
                add_branches(follow(branch), branch.length(), this_round,
                             bound < options_.preemption_bound ? &next_round : nullptr);
            }
            if (failure_) {
                return;
            }
            this_round = std::move(next_round);
            result_.clean_bound = this_round.empty() ? options_.preemption_bound : bound;
        }
    }

    void try_at_random(std::uint32_t seed) {
        std::mt19937 random(seed);
        while (may_go_on() && (!failure_ || failure_->preemptions() > 0)) {
            // Some runs switch threads all the time, and some hardly ever.
            const auto stays_for = 2U << random() % 6;
            run([&](std::size_t /*turn*/, const Choice& choice, const auto& /*threads*/) {
                if (choice.running && random() % stays_for != 0) {
                    return *choice.running;
                }
                std::uint32_t ready = choice.ready;
                for (auto skip = random() % static_cast<unsigned>(std::popcount(ready)); skip > 0;
                     --skip) {
                    ready &= ready - 1;
                }
                return static_cast<ThreadIndex>(std::countr_zero(ready));
            });
        }
    }

    SearchResult finish() && {
        if (failure_) {
            result_.failure =
                replay(program_, failure_->schedule(), AfterSchedule::finish, *options_.release);
            if (!result_.failure->outcome.finding) {
                throw_not_repeatable();
            }
        }
        return std::move(result_);
    }

private:
    struct NoSink final : trace::Sink {
        void accept(const trace::Event& /*event*/, const trace::Tables& /*tables*/) override {}
    };

    [[nodiscard]] bool may_go_on() const {
        return !cancelled_ && result_.schedules < options_.max_schedules;
    }

    Outcome run(Referee::Strategy strategy) {
        Referee referee(std::move(strategy), nullptr);
        Outcome outcome = play(program_, *options_.release, recorder_, referee);
        if (!outcome.has_ended) {
            throw_not_repeatable();
        }
        if (outcome.finding && (!failure_ || outcome.preemptions() < failure_->preemptions())) {
            failure_ = outcome;
        }
        ++result_.schedules;
        cancelled_ = options_.on_progress && !options_.on_progress(result_.schedules);
        return outcome;
    }

    Outcome follow(const Branch& branch) {
        Outcome outcome =
            run([&branch](std::size_t turn, const Choice& choice, const auto& /*threads*/) {
                const ThreadIndex thread =
                    turn < branch.length() ? branch.at(turn) : choice.natural();
                return choice.allows(thread) ? std::optional(thread) : std::nullopt;
            });
        if (outcome.turns.size() < branch.length()) {
            throw_not_repeatable();
        }
        return outcome;
    }

    void add_branches(const Outcome& outcome, std::size_t first_turn, std::vector<Branch>& free,
                      std::vector<Branch>* costly) const {
        const auto taken = std::make_shared<std::vector<ThreadIndex>>();
        for (const Turn& turn : outcome.turns) {
            const std::size_t number = taken->size();
            taken->push_back(turn.thread);
            std::vector<Branch>* branches = turn.choice.running ? costly : &free;
            // More than can ever be tried would only fill the memory.
            if (number < first_turn || branches == nullptr ||
                std::ssize(*branches) > options_.max_schedules) {
                continue;
            }
            const auto thread_count = static_cast<ThreadIndex>(outcome.lanes.size());
            for (ThreadIndex other = 0; other < thread_count; ++other) {
                if (other != turn.thread && turn.choice.allows(other)) {
                    branches->push_back({taken, number, other});
                }
            }
        }
    }

    const Program& program_;
    const SearchOptions& options_;
    // The port reaches its switch points only on a thread that is being recorded.
    NoSink no_sink_;
    trace::Recorder recorder_{&no_sink_};
    SearchResult result_;
    std::optional<Outcome> failure_;
    bool cancelled_ = false;
};

}  // namespace

SearchResult explore(const Program& program, const SearchOptions& options) {
    Search search(program, options);
    if (options.seed) {
        search.try_at_random(*options.seed);
    } else {
        search.try_all();
    }
    return std::move(search).finish();
}

}  // namespace highwater::sim
