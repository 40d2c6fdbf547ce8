#pragma once

#include "visualizer/layout/stage_part.hpp"

namespace highwater::layout {

/// Of the outbound buffer too, so that the two are level with each other.
inline constexpr float tallest_buffer = 124;

/// The kernel's send buffer and the peer beyond it, as several parts draw them.
class SendBuffer : StagePart {
public:
    explicit SendBuffer(const StagePart& part) : StagePart(part) {}

    /// As a part of its own.
    void lay_out(Rect area) const;

    /// OP_WRITE, or how the socket has ended. It takes its room from the right of `row`.
    void add_state(Rect& row) const;
    void add_bar(Rect row) const;

private:
    void add_captions(Rect row) const;
    /// These two take their room from the right of `row`.
    void add_peer(Rect& row) const;
    void add_buffer_of_peer(Rect& row) const;
    /// Returns what the segments leave free.
    [[nodiscard]] Rect add_segments(Rect bar, std::int64_t capacity) const;
    /// For contents that are too thin to bear their names.
    void add_names_beside(Rect free) const;
    void add_segment(const trace::Segment& segment, Rect rect) const;
    [[nodiscard]] Colour segment_colour() const {
        return mix(colours_.panel, colours_.good, 0.35F);
    }
    [[nodiscard]] std::string level() const;
    /// Since the peer last read; zero if it never has.
    [[nodiscard]] std::int64_t silence_ns() const;

    const trace::SocketState& socket_ = channel_.socket;
};

}  // namespace highwater::layout
