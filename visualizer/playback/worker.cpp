#include "visualizer/playback/worker.hpp"

#include <atomic>
#include <chrono>
#include <future>
#include <stdexcept>
#include <utility>

namespace highwater::playback {

using Clock = std::chrono::steady_clock;

struct Worker::Running {
    explicit Running(Job what) : job(std::move(what)) {}

    Job job;
    Clock::time_point began = Clock::now();
    std::atomic<float> progress = 0;
    std::atomic<bool> abandoned = false;
    // Last, since destroying it waits for the thread, which uses the rest.
    std::future<Delivery> result = std::async(std::launch::async, [this] {
        return job.work([this](float share) {
            progress = share;
            if (abandoned) {
                throw std::runtime_error("abandoned");
            }
        });
    });
};

Worker::Worker() = default;

Worker::~Worker() {
    if (running_) {
        running_->abandoned = true;
    }
}

void Worker::start(Job job) {
    if (running_) {
        running_->abandoned = true;
        next_ = std::move(job);
    } else {
        running_ = std::make_unique<Running>(std::move(job));
    }
}

void Worker::poll(bool wait) {
    while (running_ &&
           (wait || running_->result.wait_for(Clock::duration(0)) == std::future_status::ready)) {
        const std::unique_ptr<Running> done = std::exchange(running_, nullptr);
        if (next_) {
            start(*std::exchange(next_, std::nullopt));
            continue;
        }
        try {
            done->result.get()();
        } catch (const std::exception& error) {
            done->job.on_error(error);
        }
    }
}

std::optional<Worker::Status> Worker::status() const {
    if (!running_) {
        return std::nullopt;
    }
    return Status{running_->job.name, running_->progress,
                  std::chrono::duration<double>(Clock::now() - running_->began).count()};
}

}  // namespace highwater::playback
