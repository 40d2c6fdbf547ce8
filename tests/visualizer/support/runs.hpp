#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "visualizer/playback/loading.hpp"

namespace highwater::test {

/// Crosses threads, fills the socket, trips the high mark and recovers.
inline constexpr std::string_view typical_scenario =
    "sndbuf 2500\nwatermarks 2048 4096\nhandler encoder\n"
    "app write 1000 x4\napp flush\nloop run\napp write object 1000\nloop run\n"
    "peer read all\nloop run\nloop flush\npeer read all\nloop run\n";

inline playback::SharedRun run_of(std::string_view text, std::string_view release = {}) {
    return playback::record({"test.scenario", std::string(text)}, release);
}

/// The position just after the `nth` event of a kind, counting from 1. Throws if there is none.
std::size_t position_of(const playback::Run& run, trace::EventKind kind, int nth = 1);

/// Events that a trace file may hold and no port would emit.
playback::SharedRun nonsense_run(unsigned seed);

}  // namespace highwater::test
