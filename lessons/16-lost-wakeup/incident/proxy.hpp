#pragma once

#include <memory>
#include <string>
#include <vector>

#include "lessons/16-lost-wakeup/exercise/gate.hpp"

// The program that the chapter plays and the tests search.
namespace highwater::lessons::proxy {

using MakeGate = std::shared_ptr<Gate> (*)(sim::World& world);

enum class Reader : bool { reads, stalls_and_is_closed };

struct Query {
    std::vector<std::size_t> rows{3000, 100};
    bool flushes_each_row = false;
    Reader client = Reader::reads;
    WaterMarks marks{1024, 2048};
    ByteCount send_buffer_size = 2048;
};

/// One row is in the list, and one more may slip in while the first is between its task and its
/// entry, where for a moment nothing is charged for it.
inline constexpr std::size_t most_rows_for_a_stalled_client = 2;

inline sim::Program program(MakeGate make, const Query& query) {
    return [make, query](sim::World& world) {
        const std::shared_ptr<Gate> gate = make(world);
        const sim::Connection connection = world.connect({
            .socket = {.send_buffer_size = query.send_buffer_size, .keep_bytes = false},
            .channel = {.water_marks = query.marks},
            .init = [&](Channel& channel) { channel.pipeline().add_last("gate", gate); },
        });
        Channel& channel = connection.channel;
        std::size_t written = 0;
        world.spawn("worker", [&] {
            for (const std::size_t row : query.rows) {
                if (!gate->wait_until_writable(channel)) {
                    return;
                }
                channel.write(world.buffer(std::string(row, 'r')));
                if (query.flushes_each_row) {
                    channel.flush();
                }
                ++written;
            }
            channel.flush();
        });
        if (query.client == Reader::reads) {
            world.add_reader(connection);
        } else {
            world.spawn("reaper", [&] { channel.close(); });
        }
        world.run();

        world.check(channel.water_marks() == query.marks, "the water marks were changed");
        if (query.client == Reader::reads) {
            world.check(written == query.rows.size(), "the worker gave up on a live client");
        } else {
            world.check(written <= most_rows_for_a_stalled_client,
                        "the worker was let through to a channel that was not writable");
        }
    };
}

/// The first attempt, with a flush added.
class FlushingGate final : public Gate {
public:
    explicit FlushingGate(sim::World& world) : mutex_(world), changed_(world) {}

    static std::shared_ptr<Gate> make(sim::World& world) {
        return std::make_shared<FlushingGate>(world);
    }

    bool wait_until_writable(Channel& channel) override {
        while (!channel.is_writable()) {
            channel.flush();
            sim::Lock lock(mutex_);
            changed_.wait(lock);
        }
        return true;
    }

    void channel_writability_changed(ChannelHandlerContext& context) override {
        if (context.channel().is_writable()) {
            const sim::Lock lock(mutex_);
            changed_.notify_all();
        }
    }

private:
    sim::Mutex mutex_;
    sim::ConditionVariable changed_;
};

/// The worker runs until it waits or reaches `until`, and then the others do all that they can.
inline sim::Replay play(MakeGate make, const Query& query = {}, const std::string& until = "") {
    const char* other = query.client == Reader::reads ? "peer" : "reaper";
    return play_cues(program(make, query), {{"worker", until}, {"loop"}, {other}, {"loop"}});
}

}  // namespace highwater::lessons::proxy
