#pragma once

#include <limits>
#include <memory>
#include <string>
#include <vector>

#include "highwater/sim/simulation.hpp"
#include "highwater/text/fact.hpp"
#include "lessons/18-ten-thousand-peers/exercise/broadcaster.hpp"
#include "lessons/harness/note.hpp"

namespace highwater::lessons {

inline constexpr WaterMarks scoreboard_marks{.low = 1024, .high = 2048};
inline constexpr ByteCount scoreboard_budget = 8000;
inline constexpr int bytes_in_an_update = 1000;

using BroadcasterMaker = std::unique_ptr<Broadcaster> (*)(EventExecutor&, const ByteBufAllocator&,
                                                          ByteCount budget);

struct Fan {
    std::string name;
    /// It reads so many updates as they come, and then falls silent.
    int reads = std::numeric_limits<int>::max();
};

inline std::vector<Fan> three_fans() { return {{"silent 1", 0}, {"silent 2", 0}, {"quick"}}; }

/// Six of them fall silent, each two updates after the one before.
inline std::vector<Fan> eight_fans() {
    return {{"silent 1", 0}, {"silent 2", 2},  {"silent 3", 4}, {"silent 4", 6},
            {"silent 5", 8}, {"silent 6", 10}, {"quick 1"},     {"quick 2"}};
}

/// A broadcaster and its subscribers, with the totals that no single channel can show.
class Match {
public:
    Match(sim::Simulation& sim, BroadcasterMaker make, std::vector<Fan> fans)
        : sim_(sim),
          broadcaster_(make(sim.loop(), sim.allocator(), scoreboard_budget)),
          fans_(std::move(fans)) {
        for (const Fan& fan : fans_) {
            connections_.push_back(sim.connect(
                {.socket = {.send_buffer_size = 4096},
                 .channel = {.water_marks = scoreboard_marks, .name = fan.name},
                 .init = [this](Channel& channel) { broadcaster_->subscribe(channel); }}));
        }
        show_totals();
    }

    void play() {
        publish_up_to(1, "the first update is published");
        publish_up_to(4, "three more updates are published");
        publish_up_to(5, "the fifth update is published");
        publish_up_to(20, "fifteen more updates are published");
    }

    void catch_up(std::size_t fan) {
        sim_.step(fans_.at(fan).name + " wakes up, and reads until no more comes");
        while (connections_[fan].socket.held() > 0) {
            sim_.peer_read(connections_[fan]);
            sim_.run();
            show_totals();
        }
    }

private:
    void publish_up_to(int last, std::string_view caption) {
        sim_.step(caption);
        while (published_ < last) {
            std::string update = "update " + std::to_string(++published_);
            update.resize(bytes_in_an_update, '.');
            sim_.on(sim::Simulation::loop_thread, [&] { broadcaster_->publish(update); });
            for (std::size_t fan = 0; fan < fans_.size(); ++fan) {
                if (published_ <= fans_[fan].reads) {
                    sim_.peer_read(connections_[fan]);
                }
            }
            sim_.run();
            show_totals();
        }
    }

    void show_totals() {
        sim_.on(sim::Simulation::loop_thread, [this] {
            ByteCount sum = 0;
            for (const sim::Connection& connection : connections_) {
                sum += connection.channel.pending_bytes();
            }
            sum_of_pending_.show(text::grouped(sum));
            direct_memory_.show(text::grouped(sim_.live().direct_bytes));
            skipped_.show(text::grouped(broadcaster_->skipped()));
        });
    }

    sim::Simulation& sim_;
    std::unique_ptr<Broadcaster> broadcaster_;
    std::vector<Fan> fans_;
    std::vector<sim::Connection> connections_;
    int published_ = 0;
    Note sum_of_pending_{"sum of pending"};
    Note direct_memory_{"direct memory"};
    Note skipped_{"skipped"};
};

}  // namespace highwater::lessons
