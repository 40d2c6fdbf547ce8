// The port's side of the benchmark. NettyWriter.java is the same, step for step.

#include <condition_variable>
#include <mutex>
#include <vector>

#include "highwater/net/tcp.hpp"
#include "highwater/trace/recorder.hpp"
#include "workload.hpp"

namespace highwater::bench {
namespace {

class Writer final : public ChannelHandler {
public:
    explicit Writer(const Workload& workload) : work_(workload), payload_(workload.size) {}

    void channel_active(ChannelHandlerContext& context) override { resume(context.channel()); }
    void channel_writability_changed(ChannelHandlerContext& context) override {
        if (context.channel().is_writable()) {
            resume(context.channel());
        }
    }

    void write_from_this_thread(Channel& channel) {
        while (written_ < work_.messages) {
            write_while_writable(channel);
            std::unique_lock lock(mutex_);
            writable_.wait(lock,
                           [&] { return written_ == work_.messages || channel.is_writable(); });
        }
    }

    [[nodiscard]] std::int64_t warm_allocations() const { return warm_allocations_; }

private:
    void resume(Channel& channel) {
        if (work_.cross_thread) {
            mutex_.lock();
            mutex_.unlock();
            writable_.notify_one();
        } else if (!std::exchange(is_writing_, true)) {
            write_while_writable(channel);
            is_writing_ = false;
        }
    }

    void write_while_writable(Channel& channel) {
        while (written_ < work_.messages && channel.is_writable()) {
            Ref<ByteBuf> message = channel.allocator().direct_buffer(std::ssize(payload_));
            message->write_bytes(payload_);
            const Promise promise = channel.write(std::move(message));
            if (++written_ == work_.messages / 2) {
                warm_allocations_ = -allocations_so_far();
            } else if (written_ == work_.messages) {
                warm_allocations_ += allocations_so_far();
                promise.add_listener([&channel](const Promise& /*done*/) { channel.close(); });
            }
            if (++unflushed_ == work_.flush_every || written_ == work_.messages ||
                !channel.is_writable()) {
                unflushed_ = 0;
                channel.flush();
            }
        }
    }

    const Workload work_;
    const std::vector<std::byte> payload_;
    std::int64_t written_ = 0;
    std::int64_t unflushed_ = 0;
    std::int64_t warm_allocations_ = 0;
    bool is_writing_ = false;
    std::mutex mutex_;
    std::condition_variable writable_;
};

std::int64_t run_on(net::EventLoop& loop, const Workload& workload) {
    const auto writer = std::make_shared<Writer>(workload);
    const auto init = [&](Channel& channel) { channel.pipeline().add_last("writer", writer); };
    const Ref<Channel> channel = net::connect(loop, {.port = workload.port}, {.init = init}).sync();
    if (workload.cross_thread) {
        writer->write_from_this_thread(*channel);
    }
    channel->close_future().await();
    return writer->warm_allocations();
}

}  // namespace

Counts run_port(const Workload& workload) {
    net::EventLoop loop;
    return {.allocations = run_on(loop, workload)};
}

Counts run_port_recorded(const Workload& workload) {
    trace::Recorder recorder;
    net::EventLoop loop({.recorder = &recorder});
    run_on(loop, workload);
    return {.events = recorder.take({}).events.size()};
}

}  // namespace highwater::bench
