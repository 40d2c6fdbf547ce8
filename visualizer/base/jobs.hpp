#pragma once

#include <functional>
#include <memory>

#include "visualizer/base/service.hpp"

namespace highwater {

/// Does work without holding up a frame.
class Jobs {
public:
    /// Destroying it waits until the work is over.
    class Running {
    public:
        virtual ~Running() = default;
        [[nodiscard]] virtual bool is_done() const = 0;
    };

    virtual ~Jobs() = default;

    /// REQUIRES: `work` does not throw. It may run on another thread, or before this returns.
    [[nodiscard]] virtual std::unique_ptr<Running> start(std::function<void()> work) = 0;
};

}  // namespace highwater
