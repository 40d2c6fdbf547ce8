#pragma once

#include <exception>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "visualizer/playback/loading.hpp"

namespace highwater::playback {

/// Does slow work through Jobs, one job at a time. Only the latest job counts: starting one
/// abandons any other. All its methods are for one thread.
class Worker {
public:
    /// Runs in poll(), and so may touch what the job itself must not.
    using Delivery = std::function<void()>;

    struct Job {
        std::string name;
        std::function<Delivery(const OnProgress&)> work;
        std::function<void(const std::exception&)> on_error;
    };

    Worker();
    ~Worker();
    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;

    void start(Job job);
    /// Delivers the result, if it is ready or if `wait` is set.
    void poll(bool wait);

    struct Status {
        std::string name;
        float progress = 0;
        double seconds = 0;
    };
    /// Nothing while it is idle.
    [[nodiscard]] std::optional<Status> status() const;

private:
    struct Running;
    std::unique_ptr<Running> running_;
    std::optional<Job> next_;
};

}  // namespace highwater::playback
