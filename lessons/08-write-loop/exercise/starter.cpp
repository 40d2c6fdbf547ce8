// The write loop. When you check it, this file takes the place of the port's own.
//
// You have:
//
//     spin_count_                 how many spins one run may use
//     spins_left_, gather_limit_  numbers for you to set; count down with -= 1
//     buffer_.is_empty()          whether nothing is flushed
//     buffer_.nio_buffers(max_slices, gather_limit_)
//                                 returns a Gathered, which has .slices and their .bytes
//     send(gathered.slices)       one system call, for one slice or many; returns the bytes taken
//     buffer_.remove_bytes(taken)
//     do_write0()                 for when there are no slices: deals with the first entry, and
//                                 returns what that cost in spins. That is 0 for an empty buffer,
//                                 1 for a call that sent some of a file, and the huge number
//                                 `socket_full` for a call that sent none
//     incomplete_write(true)      turns OP_WRITE on
//     incomplete_write(false)     turns it off, and queues the continuation
//     clear_op_write()            only turns it off
#include "highwater/channel/write_loop.hpp"

namespace highwater {

// Gathers and sends until nothing flushed is left, the socket is full, or the spins are used up.
// In the last two cases, it arranges for the rest to be written later.
void WriteLoop::do_write() {
    // TODO
}

// Fits the limit to a call that was offered `attempted` bytes, and took `written`, more than zero.
//   - If it took all: twice the attempt, if that is more than the limit is now, and no more than
//     max_gather_limit.
//   - If it took less than half: half the attempt, unless that attempt was small_attempt or less.
void WriteLoop::adjust_gather_limit(ByteCount attempted, ByteCount written) {
    // TODO
}

}  // namespace highwater
