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
        bool is_cut_off = false;  ///< It was written in good time, and then the channel was closed.
    };

    enum class Closer : std::uint8_t {
        program,
        shutdown,
        timer,
        eviction,  ///< The program closed it because it had just found it unwritable.
    };

    /// Where the program asked for the close. Zero where the trace does not say.
    struct Call {
        std::uint32_t site = 0;
        std::uint32_t frame = 0;
    };

    /// Of a close or a shutdown that this side asked for, while the peer was still there.
    struct Loss {
        Reading reading;  ///< Just before it.
        Closer closer = Closer::program;
        std::int64_t longest_pause_ns = 0;  ///< After which the peer did go on.
    };

    void note(const Scene& scene, const trace::Tables& tables, const Levels& levels,
              const Clocks& clocks);

    std::map<trace::Id, Failure> unheard;  ///< By message.
    std::unique_ptr<Loss> loss;
    Call close_call;
    std::int64_t silence_at_close_ns = 0;  ///< For how long the peer had taken nothing.

private:
    void note_closing(const Scene& scene, const trace::Tables& tables);
    [[nodiscard]] bool follows_from_warning(const Scene& scene, const trace::Tables& tables) const;
    void note_detachment(const Scene& scene, const Levels& levels, const Clocks& clocks);

    Closer closer_ = Closer::program;
    bool is_close_called_ = false;
    bool is_closed_here_ = false;
    bool has_write_after_close_ = false;
    trace::Id first_refused_ = 0;      // The first message that was written to the closed channel.
    std::uint32_t warning_frame_ = 0;  // Of the latest writability callback.
    std::size_t found_unwritable_at_ = 0;
};

}  // namespace highwater::diagnosis
