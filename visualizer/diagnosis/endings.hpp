#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>

#include "highwater/trace/trace.hpp"
#include "visualizer/diagnosis/levels.hpp"
#include "visualizer/diagnosis/scene.hpp"

namespace highwater::diagnosis {

/// How one channel's writes fail, and what its close leaves behind.
class Endings {
public:
    struct Failure {
        std::size_t position = 0;
        trace::NameId cause = 0;
    };

    /// Of a close or a shutdown that this side asked for, while the peer was still there.
    struct Loss {
        Reading reading;  ///< Just before it.
        bool is_shutdown = false;
        std::int64_t silence_ns = 0;        ///< For how long the peer had taken nothing.
        std::int64_t longest_pause_ns = 0;  ///< After which it did go on.
    };

    void note(const Scene& scene, const trace::Tables& tables, const Levels& levels,
              const Clocks& clocks);

    std::map<trace::Id, Failure> unheard;  ///< By message.
    std::unique_ptr<Loss> loss;

private:
    void note_detachment(const Scene& scene, const Levels& levels, const Clocks& clocks);

    enum class Request : std::uint8_t { none, close, shutdown };

    Request request_ = Request::none;
    bool is_close_called_ = false;
    bool has_write_after_close_ = false;
};

}  // namespace highwater::diagnosis
