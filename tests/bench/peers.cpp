// The sink, and the two writers that use neither Netty nor the port.

#include <sys/uio.h>

#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/post.hpp>
#include <asio/write.hpp>
#include <atomic>
#include <chrono>
#include <iostream>
#include <string>
#include <thread>
#include <vector>

#include "workload.hpp"

namespace highwater::bench {
namespace {

using asio::ip::tcp;

tcp::socket connect_to_sink(asio::io_context& context, const Workload& workload) {
    tcp::socket socket(context);
    socket.connect({asio::ip::address_v4::loopback(), workload.port});
    socket.set_option(tcp::no_delay(true));
    return socket;
}

/// What Asio's users write: messages queue up while one gathering async_write is under way. It has
/// no flush and no promises. The producer pauses at 64 KiB, and goes on when a write completes.
class WriteQueue {
public:
    explicit WriteQueue(const Workload& workload)
        : work_(workload),
          payload_(workload.size, 'x'),
          socket_(connect_to_sink(context_, work_)) {}

    void run() {
        if (!work_.cross_thread) {
            produce();
            context_.run();
            return;
        }
        auto guard = asio::make_work_guard(context_);
        const std::jthread loop([this] { context_.run(); });
        for (std::int64_t count = 0; count < work_.messages; ++count) {
            for (std::size_t queued = 0; (queued = queued_bytes_) > high_mark;) {
                queued_bytes_.wait(queued);
            }
            queued_bytes_ += payload_.size();
            asio::post(context_,
                       [this, message = payload_]() mutable { send(std::move(message)); });
        }
        guard.reset();
    }

private:
    static constexpr std::size_t high_mark = 65'536;

    void produce() {
        for (; produced_ < work_.messages && queued_bytes_ <= high_mark; ++produced_) {
            queued_bytes_ += payload_.size();
            send(payload_);
        }
    }

    void send(std::string message) {
        waiting_.push_back(std::move(message));
        if (in_flight_.empty()) {
            write_waiting();
        }
    }

    void write_waiting() {
        in_flight_.swap(waiting_);
        buffers_.clear();
        for (const std::string& message : in_flight_) {
            buffers_.push_back(asio::buffer(message));
        }
        asio::async_write(socket_, buffers_, [this](std::error_code error, std::size_t bytes) {
            if (error) {
                throw std::system_error(error);
            }
            in_flight_.clear();
            queued_bytes_ -= bytes;
            queued_bytes_.notify_one();
            if (!waiting_.empty()) {
                write_waiting();
            }
            if (!work_.cross_thread) {
                produce();
            }
        });
    }

    const Workload work_;
    const std::string payload_;
    asio::io_context context_{1};
    tcp::socket socket_;
    std::vector<std::string> waiting_;
    std::vector<std::string> in_flight_;
    std::vector<asio::const_buffer> buffers_;
    std::atomic<std::size_t> queued_bytes_{0};
    std::int64_t produced_ = 0;
};

}  // namespace

void run_asio(const Workload& workload) { WriteQueue(workload).run(); }

// One blocking call for each flush, with a slice for each message, and nothing else.
void run_writev(const Workload& workload) {
    asio::io_context context;
    tcp::socket socket = connect_to_sink(context, workload);
    std::string payload(workload.size, 'x');
    const std::vector<iovec> slices(static_cast<std::size_t>(workload.flush_every),
                                    {payload.data(), payload.size()});
    for (std::int64_t left = workload.messages; left > 0; left -= workload.flush_every) {
        const auto count = static_cast<int>(std::min(left, workload.flush_every));
        if (::writev(socket.native_handle(), slices.data(), count) < 0) {
            throw std::system_error(errno, std::generic_category(), "writev");
        }
    }
}

void run_sink() {
    asio::io_context context;
    tcp::acceptor acceptor(context, {asio::ip::address_v4::loopback(), 0});
    std::cout << acceptor.local_endpoint().port() << std::endl;
    std::vector<char> buffer(256 << 10);
    while (true) {
        tcp::socket socket = acceptor.accept();
        std::error_code ended;
        std::size_t bytes = socket.read_some(asio::buffer(buffer), ended);
        const auto start = std::chrono::steady_clock::now();
        while (!ended) {
            bytes += socket.read_some(asio::buffer(buffer), ended);
        }
        const std::chrono::nanoseconds elapsed = std::chrono::steady_clock::now() - start;
        std::cout << bytes << ' ' << elapsed.count() << std::endl;
    }
}

}  // namespace highwater::bench
