// Step 7 of a write's journey, on the loop: flushed entries go to the socket. nio_buffers and
// remove_bytes are in outbound_gathering.cpp, and the other helpers in write_loop_steps.cpp.

#include "highwater/channel/write_loop.hpp"

namespace highwater {

// Netty: NioSocketChannel.doWrite. It never waits. What the socket will not take stays in the list.
void WriteLoop::do_write() {
    // One loop serves many channels, so a fast peer must not keep it for ever.
    spins_left_ = spin_count_;
    while (spins_left_ > 0) {
        if (buffer_.is_empty()) {
            clear_op_write();  // An idle socket always has room, and the selector would spin.
            return;
        }

        const Gathered gathered = buffer_.nio_buffers(max_slices, gather_limit_);
        if (gathered.slices.empty()) {
            // A file region or an empty buffer. A full socket takes the count below zero.
            spins_left_ -= do_write0();
            continue;
        }

        // Netty has one case for a single buffer and one for several. Here they are the same call.
        const ByteCount written = send(gathered.slices);
        if (written == 0) {
            incomplete_write(/*socket_is_full=*/true);
            return;
        }
        // A short write is no proof of a full socket. Only a call that takes nothing is.
        adjust_gather_limit(gathered.bytes, written);
        buffer_.remove_bytes(written);
        spins_left_ -= 1;
    }
    incomplete_write(/*socket_is_full=*/spins_left_ < 0);
}

// Netty: NioSocketChannel.adjustMaxBytesPerGatheringWrite. The kernel resizes its send buffer as
// it likes, so the limit follows what the calls show.
void WriteLoop::adjust_gather_limit(ByteCount attempted, ByteCount written) {
    if (written == attempted) {
        if (2 * attempted > gather_limit_ && 2 * attempted <= max_gather_limit) {
            gather_limit_ = 2 * attempted;
        }
    } else if (attempted > small_attempt && written < attempted / 2) {
        gather_limit_ = attempted / 2;
    }
}

}  // namespace highwater
