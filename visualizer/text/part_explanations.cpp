#include <array>

#include "visualizer/text/explanations.hpp"
#include "visualizer/text/numbers.hpp"
#include "visualizer/text/stage_words.hpp"

namespace highwater::text::about {

Explanation not_recorded() {
    return {say("Unknown"), say("The trace does not say: this was not recorded, or it was last set "
                                "before the recording began or during a gap.")};
}

Explanation place(trace::Place place, const std::optional<trace::Load>& load) {
    static constexpr auto meanings = std::to_array<Words>(
        {"Writes from other threads that wait in a task queue. Netty counts an estimate of each, "
         "which for an object is 8 bytes.",
         "Writes that a handler keeps in a queue of its own. Netty counts them only if the handler "
         "charges for them.",
         "Entries in the outbound buffer that wait for a flush.",
         "Entries in the outbound buffer that wait for room in the socket, less what has gone.",
         "The socket's send buffer. It is not your process's memory, and Netty does not count "
         "it."});
    const auto index = static_cast<std::size_t>(place);
    const std::string meaning = say(meanings.at(index));
    return {
        say(words::places.at(index)),
        load ? meaning : words::two_sentences(meaning, say("The trace does not say how much."))};
}

Explanation really_held(std::int64_t bytes, bool is_all) {
    const std::string body =
        say("The messages' own bytes that have yet to reach the kernel, wherever they wait. A file "
            "region counts with its length, though its bytes are on the disk.");
    return {say<"size">("Really held: {size:byte|bytes}", bytes),
            is_all ? body
                   : words::two_sentences(body,
                                          say("There may be more that the trace does not weigh."))};
}

Explanation channel(trace::Id id, const Names& names) {
    const std::string addresses = names.addresses(id);
    return {names.channel(id),
            addresses.empty() ? say<"id">("Channel {id} of this run.", id)
                              : say<"id", "addresses">(
                                    "Channel {id} of this run, from {addresses}.", id, addresses)};
}

Explanation pending_against_mark(const trace::ChannelState& channel) {
    if (!channel.known.has(trace::Aspect::counter)) {
        return not_recorded();
    }
    return {say<"total">("Pending: {total:byte|bytes}", channel.pending),
            channel.known.has(trace::Aspect::marks)
                ? say<"mark">("Netty's count of what waits to be sent. The high mark is {mark:,}.",
                              channel.high_mark)
                : say("Netty's count of what waits to be sent. The marks are unknown.")};
}

Explanation auto_read(bool is_on) {
    return {is_on ? say("Auto-read is on") : say("Auto-read is off"),
            say("While it is on, the loop reads whatever arrives. While it is off, the receive "
                "buffer fills, and then TCP stops the peer.")};
}

Explanation receive_buffer(const trace::InputState& input) {
    return {say("The receive buffer"),
            say<"size">("The kernel's memory for what has arrived and is not yet read (SO_RCVBUF). "
                        "The loop has read {size:byte|bytes} from it in this run.",
                        input.received)};
}

Explanation buffer_of_peer(const trace::SocketState& socket) {
    return {say<"size">("The reader's receive buffer: {size:byte|bytes}", socket.peer_holds),
            say("What has reached the other end, and waits for the reader. Only when this is full "
                "does the send buffer begin to fill.")};
}

Explanation system_call(const trace::SystemCall& call) {
    return {say("A system call"),
            call.taken < 0
                ? say<"offered">("It was offered {offered:byte|bytes}, and failed.", call.offered)
                : say<"offered", "taken">(
                      "The kernel was offered {offered:byte|bytes}, and took {taken:,}. The peer "
                      "gets them in the order of these cards.",
                      call.offered, call.taken)};
}

Explanation pool_store(PoolStore store) {
    struct Entry {
        Words title;
        Words body;
    };
    // In the order of PoolStore.
    static constexpr auto entries = std::to_array<Entry>({
        {"In use",
         "Taken from the pool or newly made, and not yet recycled. Nothing limits these."},
        {"Spare", "Recycled and kept for reuse. The trace does not say in which store."},
        {"The return queue",
         "Where other threads put the objects that they recycle. The owner "
         "looks here when it has none nearer at hand."},
        {"The stack", "The owner takes from here, and refills it from the return queue."},
        {"The batch",
         "The owner's shortcut for objects that it recycles itself. Only Netty's own "
         "threads have one."},
        {"Dropped", "Recycled, but left to the garbage collector."},
    });
    const Entry& entry = entries.at(static_cast<std::size_t>(store));
    return {say(entry.title), say(entry.body)};
}

Explanation ratio_filter(const trace::FilterState& filter) {
    return {say<"kept", "judged">("A ratio filter: {kept:,} admitted of {judged:,}", filter.kept,
                                  filter.judged),
            say("Each tall mark is an object that it let in, and each low one an object that it "
                "turned down. So one burst does not fill the pool for good.")};
}

Explanation timers(std::int64_t count, const std::string& delay) {
    return {say<"count">("{count:timer|timers}", count),
            say<"delay">("The next is due in {delay}. It will run on the loop, as a task.", delay)};
}

Explanation lock(const std::string& holder) {
    return {say<"thread">("{thread} holds the lock", holder),
            say("Any other thread that wants it meanwhile has to wait.")};
}

Explanation check_to_wait() {
    return {
        say("From the check to the wait"),
        say("The thread has found the channel unwritable, and is not waiting yet. A signal that "
            "is sent now is lost, unless a lock keeps it back.")};
}

}  // namespace highwater::text::about
