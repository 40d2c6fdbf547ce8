#include "visualizer/playback/worker.hpp"

#include <atomic>
#include <chrono>
#include <stdexcept>
#include <utility>

#include "visualizer/base/jobs.hpp"

namespace highwater::playback {

using Clock = std::chrono::steady_clock;

struct Worker::Running {
    explicit Running(Job what) : job(std::move(what)) {}

    Job job;
    Clock::time_point began = Clock::now();
    std::atomic<float> progress = 0;
    std::atomic<bool> abandoned = false;
    Delivery delivery;
    // Last, since destroying it waits for the work, which uses the rest.
    std::unique_ptr<Jobs::Running> work = use<Jobs>().start([this] {
        try {
            delivery = job.work([this](float share) {
                progress = share;
                if (abandoned) {
                    throw std::runtime_error("abandoned");
                }
            });
        } catch (...) {
            delivery = [error = std::current_exception()] { std::rethrow_exception(error); };
        }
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
    while (running_ && (wait || running_->work->is_done())) {
        const std::unique_ptr<Running> done = std::exchange(running_, nullptr);
        done->work.reset();
        if (next_) {
            start(*std::exchange(next_, std::nullopt));
            continue;
        }
        try {
            done->delivery();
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
