#pragma once

#include <array>
#include <string_view>

#include "highwater/text/fact.hpp"

// Internal: what to tell someone whose word makes sense, but not in this language.
namespace highwater::text {

struct Advice {
    std::string_view words;  ///< With spaces between them.
    Words text;
};

namespace advice {

constexpr Words on_stalling =
    R"(the peer stalls by default: it reads nothing until a "peer read" step)";

constexpr Words on_guards = R"(a guard follows its action, as in "app write 100 if writable")";
constexpr Words on_broadcasts = R"(to write to each channel, write "loop all write-flush 100")";
constexpr Words on_replies = R"(to answer each message, write "whenever read write-flush 100")";

constexpr auto for_first_word = std::to_array<Advice>({
    {"server client sender receiver remote",
     R"("loop" and "app" write to a channel, and "peer" is its other end)"},
    {"expect assert verify print echo log",
     "a scenario checks and prints nothing itself; its transcript has the state after each step"},
    {"for while", R"(to repeat steps, put them between "repeat N" and "end")"},
    {"if", on_guards},
    {"broadcast group", on_broadcasts},
    {"stall stalls", on_stalling},
    {"read reset", R"(that is for the peer to do, as in "peer read all" and "peer reset")"},
    {"send", R"(to send, a thread writes and flushes, as in "app write-flush 100")"},
    {"low high low-water-mark high-water-mark write-buffer-low-water-mark "
     "write-buffer-high-water-mark set-write-buffer-low-water-mark "
     "set-write-buffer-high-water-mark",
     R"(both marks are set together, as in "watermarks 32k 64k")"},
    {"encoder consolidate chunked write-timeout idle shape queue swallow-flush",
     R"(write "handler" in front of it)"},
    {"rcv-buf so-rcv-buf tcp-no-delay so-keep-alive so-linger so-backlog",
     "the options that a scenario has are sndbuf, watermarks, spin, auto-close, max-tasks and "
     "memory"},
});

constexpr auto for_action = std::to_array<Advice>({
    {"send sends", R"("write" only queues a message, and "write-flush" also sends it)"},
    {"wait", R"(time passes for all threads alike, so write "wait" with nothing in front)"},
    {"sync get", R"(no thread blocks on a promise; "on done m1 ACTION" acts when a write is done)"},
    {"if while", on_guards},
    {"broadcast", on_broadcasts},
    {"reply respond echo", on_replies},
    {"relay forward", R"(to pass each message on, write "whenever c1 read c2 write-flush it")"},
    {"add-listener", R"(write "on done m1 ACTION" for a listener)"},
    {"writable", R"("check" looks whether it is, and "ask" tells how near it is)"},
    {"read",
     R"(the loop reads at each "select" what "peer send" has sent; "peer read" is the peer's)"},
    {"loop app peer",
     R"(only one thread acts in a step, and an "on" line always acts on the loop)"},
});

constexpr auto for_peer = std::to_array<Advice>({
    {"stall stalls stalled stop stops pause pauses block blocks hang hangs slow idle wait",
     on_stalling},
    {"resume resumes drain drains recv receive receives",
     R"(the peer reads once for each "peer read N" or "peer read all")"},
    {"close disconnect disconnects shutdown fin",
     R"(the one way for the peer to go is "peer reset")"},
});

constexpr auto for_trigger = std::to_array<Advice>({
    {"writability writability-changed channel-writability-changed",
     R"(say which state it is to find: "on writable" or "on unwritable")"},
    {"success failure fail error", R"("on done m1" fires whether the write succeeds or fails)"},
});

constexpr auto for_guard = std::to_array<Advice>({
    {"c", R"(a guard looks at its action's channel, as in "app c2 write 100 if writable")"},
    {"active is-active open is-open", "a closed channel is unwritable too"},
});

constexpr auto for_message = std::to_array<Advice>({
    {"buf buffer byte-buf msg data string text unpooled alloc new",
     R"(a message is given by its size alone, as in "write 100")"},
});

constexpr auto for_user_bit = std::to_array<Advice>({
    {"true false on off",
     R"(write "set" to make the channel unwritable, and "clear" to undo that)"},
});

constexpr auto for_extra_word = std::to_array<Advice>({
    {"and then flush write close", R"(each action is a step of its own, apart from "write-flush")"},
    {"* twice", R"(the number of times is written as in "x2")"},
    {"messages msgs of", R"(the size comes first and the count last, as in "write 100 x3")"},
    {"us ns micros nanos microseconds nanoseconds m time-unit",
     "a time can have the units ms, s, min and h"},
    {"t tb tib bit bits kbit mbit", "a size can have the units k, m and g"},
    {"sync await", "no thread of a scenario blocks on a promise"},
    {"add-listener", R"(write "on done m1 ACTION" for a listener)"},
});

}  // namespace advice
}  // namespace highwater::text
