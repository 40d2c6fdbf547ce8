#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "highwater/scenario/budget.hpp"
#include "highwater/scenario/idle_steps.hpp"
#include "highwater/scenario/scenario.hpp"
#include "highwater/scenario/service.hpp"
#include "highwater/scenario/waiters.hpp"

namespace highwater::scenario {

/// Internal: plays a scenario's steps on the port, and reports what a user of the channel could
/// observe, in the words of a transcript. It reads the port itself and never the trace.
class Player {
public:
    using Log = Reporter::Log;

    /// The scenario and the recorder must outlive the player. `log` may be empty.
    Player(const Scenario& scenario, trace::Recorder* recorder, Log log);
    ~Player();
    Player(const Player&) = delete;
    Player& operator=(const Player&) = delete;

    /// Ends by reporting the state. Throws InputError if the step takes the run past a limit.
    void play(const Step& step);

    [[nodiscard]] const sim::Connection& connection(int channel = 1) const {
        return service_.connection(channel);
    }
    [[nodiscard]] sim::Simulation& simulation() { return service_.simulation(); }
    /// The promise of each write so far; null for those that used the void promise.
    [[nodiscard]] const std::vector<Promise>& promises() const { return promises_; }
    /// For the scenario's steps, once all have been played.
    [[nodiscard]] std::vector<LineNote> warnings() const { return idle_steps_.warnings(); }

private:
    /// One round of an action, on one channel.
    struct Turn {
        const Action& action;
        const std::string& thread;
        int channel;
        ByteCount bytes_read;
    };

    void perform(const ThreadActs& acts, const Step& step);
    void perform(const Reaction& reaction, const Step& step);
    void perform(const PeerReads& reads, const Step& step);
    void perform(const PeerResets& resets, const Step& step);
    void perform(const SocketLimit& limit, const Step& step) const;
    void perform(const Wait& wait, const Step& step);

    void react(const Occasion& occasion);
    void act(const Step& step, const std::string& thread, const Occasion& occasion);
    /// False if it was skipped.
    bool take_turn(const Step& step, const Turn& turn);
    [[nodiscard]] bool look(int channel) const;

    void perform(Call call, const Turn& turn);
    void ask(int number) const;
    void block(const Turn& turn);
    void notify(const Channel& channel);
    void perform(const Write& write, const Turn& turn);
    [[nodiscard]] Promise promise_for(const Write& write, int channel);
    void perform(const Cancel& cancel, const Turn& turn);
    void perform(const UserBit& bit, const Turn& turn) const;
    void perform(const WaterMarks& marks, const Turn& turn) const;

    std::string file_name_;
    Budget budget_;
    Reporter report_;
    Service service_;
    Waiters waiters_{service_.simulation()};
    std::vector<Promise> promises_;
    std::vector<int> channels_written_;  // The channel of each of those.
    /// By trigger and channel. That of `done` is zero.
    std::map<std::pair<Trigger, int>, std::vector<const Step*>> reactions_;
    int nested_reactions_ = 0;
    IdleSteps idle_steps_;
};

}  // namespace highwater::scenario
