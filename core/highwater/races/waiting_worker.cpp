// A database proxy's worker streams rows to a client. It may not outrun the client, so before each
// row it waits until the channel is writable. Here are three ways to get that wait wrong.

#include <memory>
#include <string>

#include "highwater/buffer/composite_byte_buf.hpp"
#include "highwater/races/catalogue.hpp"
#include "highwater/races/signal.hpp"

namespace highwater::races {
namespace {

using Wait = void (*)(Channel& channel, Signal& signal);

// The look is outside the lock, so the channel can drain and signal between it and the wait.
void look_then_lock(Channel& channel, Signal& signal) {
    while (!channel.is_writable()) {
        channel.flush();
        sim::Lock lock(signal.mutex);
        signal.changed.wait(lock);
    }
}

// Rows that were never flushed will never drain.
void wait_unflushed(Channel& channel, Signal& signal) {
    sim::Lock lock(signal.mutex);
    while (!channel.is_writable() && channel.is_active()) {
        signal.changed.wait(lock);
    }
}

// The signal needs the lock, so it comes before is_writable is asked, or once the wait has begun.
void lock_then_look(Channel& channel, Signal& signal) {
    sim::Lock lock(signal.mutex);
    while (!channel.is_writable() && channel.is_active()) {
        channel.flush();
        signal.changed.wait(lock);
    }
}

/// A row of `blocks` blocks, which share their memory: a search writes it thousands of times.
struct Workload {
    WaterMarks marks;
    ByteCount send_buffer_size = 0;
    Ref<ByteBuf> block;
    int blocks = 1;

    [[nodiscard]] Ref<ByteBuf> row() const {
        auto composite = make_ref<CompositeByteBuf>();
        for (int count = 0; count < blocks; ++count) {
            composite->add_component(block);
        }
        return composite;
    }
};

Ref<ByteBuf> block_of(std::size_t size) {
    auto block = make_ref<ByteBuf>();
    block->write_string(std::string(size, 'r'));
    return block;
}

const Workload& small_rows() {
    static const Workload workload{{1024, 2048}, 2048, block_of(3000)};
    return workload;
}

const Workload& huge_rows() {
    static const Workload workload{{8 << 20, 16 << 20}, 12 << 20, block_of(1 << 20), 17};
    return workload;
}

enum class Client : bool { reads, is_dropped };

template <typename Handler = SignalOnCloseToo>
void stream_rows(sim::World& world, const Workload& workload, Wait wait_until_writable,
                 Client client = Client::reads) {
    const auto signal = std::make_shared<Handler>(world);
    const sim::Connection connection = world.connect({
        .socket = {.send_buffer_size = workload.send_buffer_size,
                   .keep_bytes = false,
                   .keep_crc = false},
        .channel = {.water_marks = workload.marks},
        .init = [&](Channel& channel) { channel.pipeline().add_last("signal", signal); },
    });
    Channel& channel = connection.channel;
    const std::string end_marker = "end of rows";

    world.spawn("worker", [&] {
        channel.write(workload.row());
        wait_until_writable(channel, *signal);
        channel.write_and_flush(world.buffer(end_marker));
    });
    if (client == Client::reads) {
        world.add_reader(connection);
    } else {
        world.spawn("reaper", [&] { channel.close(); });
    }
    world.run();

    const ByteCount wanted = workload.row()->readable_bytes() + std::ssize(end_marker);
    world.check(client == Client::is_dropped || connection.socket.sent() == wanted,
                "the client did not get all of its rows");
}

}  // namespace

void lost_wakeup(sim::World& world) { stream_rows(world, small_rows(), look_then_lock); }

void lost_wakeup_fixed(sim::World& world) { stream_rows(world, small_rows(), lock_then_look); }

void lost_wakeup_big_marks(sim::World& world) { stream_rows(world, huge_rows(), look_then_lock); }

void lost_wakeup_big_marks_fixed(sim::World& world) {
    stream_rows(world, huge_rows(), lock_then_look);
}

void wait_without_flush(sim::World& world) { stream_rows(world, small_rows(), wait_unflushed); }

void wait_without_flush_fixed(sim::World& world) {
    stream_rows(world, small_rows(), lock_then_look);
}

// The client has stopped reading, and another thread closes the connection for being idle.
void close_never_signals(sim::World& world) {
    stream_rows<Signal>(world, small_rows(), lock_then_look, Client::is_dropped);
}

void close_never_signals_fixed(sim::World& world) {
    stream_rows<SignalOnCloseToo>(world, small_rows(), lock_then_look, Client::is_dropped);
}

}  // namespace highwater::races
