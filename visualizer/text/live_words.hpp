#pragma once

#include "highwater/text/sentence.hpp"
#include "visualizer/text/control.hpp"

// The wording of the Live screen.
namespace highwater::text::words {

inline constexpr Words live_tab = "Live";
inline constexpr Words live_title = "A real connection";
inline constexpr Words live_summary =
    "The port writes to a slow reader over TCP on loopback. Stall the reader, and watch where the "
    "bytes go.";
inline constexpr Words connect = "Connect";
inline constexpr Words disconnect = "Disconnect";
inline constexpr Words stall = "Stall the reader";
inline constexpr Words unstall = "Let it read";
inline constexpr Words freeze = "Freeze";
inline constexpr Words go_live = "Go live";

inline constexpr Words is_offline = "offline";
inline constexpr Words is_live = "live";
inline constexpr Words is_frozen = "frozen";

inline constexpr Words producer = "PRODUCER";
inline constexpr Words reader = "READER";
inline constexpr Words live_channel = "CHANNEL";
inline constexpr Sentence<"amount"> in_total = "{amount:byte|bytes} so far";
inline constexpr Sentence<"times"> times_unwritable = "unwritable {times:time|times}";
inline constexpr Control write_rate{"bytes offered a second",
                                    "The producer's pace, while nothing holds it back"};
inline constexpr Control read_rate{"bytes read a second",
                                   "Below the producer's pace, a backlog builds up"};
inline constexpr Control live_message_size{
    "bytes in a message",
    "Each message also counts for an entry, so small ones reach the high mark sooner"};
inline constexpr Control so_sndbuf{
    "SO_SNDBUF, which Linux doubles",
    "The kernel's send buffer. A larger one hides a slow reader for longer"};
inline constexpr Words on_loop = "Write on the loop";
inline constexpr Words ignore_writability = "Ignore writability";

inline constexpr Sentence<"kept", "room"> ring_keeps_all =
    "The ring holds all {kept:event|events} so far. It has room for {room:,}.";
inline constexpr Sentence<"kept", "dropped"> ring_dropped =
    "The ring holds the last {kept:,} events, and has dropped {dropped:,}.";
inline constexpr Sentence<"dropped"> ring_begins_here =
    "The ring has dropped the {dropped:,} events before this one. The stage shows where they left "
    "things.";

// Headlines, in the order that a stall brings them.
inline constexpr Words not_connected = "Nothing is connected yet. Press Connect to begin.";
inline constexpr Words keeping_up =
    "The kernel takes each message as it comes, so nothing waits in the list.";
inline constexpr Words reader_buffer_fills =
    "The reader has stalled. For now, the receive buffer on its side still takes the bytes.";
inline constexpr Words send_buffer_fills =
    "The kernel's send buffer is filling. Every write still succeeds, so the producer cannot tell.";
inline constexpr Words list_fills =
    "The kernel takes no more, so messages wait in the list, and pending climbs towards the high "
    "mark.";
inline constexpr Words producer_waits =
    "Pending has crossed the high mark. The channel is unwritable, and the producer waits until "
    "pending is below the low mark.";
inline constexpr Words producer_goes_on =
    "The channel is unwritable, but the producer writes on. Nothing refuses a write, so the list "
    "keeps growing.";
inline constexpr Words at_memory_cap =
    "highwater has stopped the producer at its memory cap. A real program would grow until it ran "
    "out of memory.";
inline constexpr Sentence<"cause"> connection_broke = "The connection has broken: {cause}";

}  // namespace highwater::text::words
