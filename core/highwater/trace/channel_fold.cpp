#include "highwater/trace/channel_fold.hpp"

#include <algorithm>
#include <concepts>
#include <utility>

namespace highwater::trace {
namespace {

auto position_of(const ChunkedDeque<EntryState>& entries, Id id) {
    // Ids mostly run on without gaps, so a subtraction usually finds the place.
    if (!entries.empty()) {
        const std::size_t guess = id - entries.front().id;
        if (guess < entries.size() && entries[guess].id == id) {
            return entries.begin() + static_cast<std::ptrdiff_t>(guess);
        }
        if (id < entries.front().id || id > entries.back().id) {
            return id < entries.front().id ? entries.begin() : entries.end();
        }
    }
    return std::ranges::lower_bound(entries, id, {}, &EntryState::id);
}

void append(std::deque<Segment>& segments, Id message, std::int64_t bytes) {
    if (!segments.empty() && segments.back().message == message) {
        add(segments.back().bytes, bytes);
    } else if (bytes > 0) {
        segments.push_back({message, bytes});
    }
}

/// A sound list has each entry passed once. Bytes whose entry a tangled list hides for longer than
/// this allows are shown as belonging to no message.
constexpr std::int64_t hops_per_entry = 4;

void drain_socket(SocketState& socket, std::int64_t still_held) {
    std::int64_t gone = socket.held;
    add(gone, -still_held);
    socket.held = still_held;
    while (gone > 0 && !socket.segments.empty()) {
        Segment& oldest = socket.segments.front();
        const std::int64_t share = std::clamp<std::int64_t>(oldest.bytes, 0, gone);
        gone -= share;
        oldest.bytes -= share;
        if (oldest.bytes <= 0) {
            socket.segments.pop_front();
        }
    }
}

/// Where the peer cannot be seen, a buffer that nobody reads fills up with no event to say so.
void forget_level_if_unwatched(InputState& input) {
    if (!input.auto_read && input.waiting == not_known) {
        input.held = not_known;
    }
}

Load& unlisted_at(ChannelState& channel, Place place) {
    return channel.unlisted.at(static_cast<std::size_t>(place));
}

}  // namespace

const EntryState* ChannelState::find_entry(Id id) const {
    const auto index = index_of(id);
    return index ? &entries[*index] : nullptr;
}

std::optional<std::size_t> ChannelState::index_of(Id id) const {
    const auto found = position_of(entries, id);
    if (found == entries.end() || found->id != id) {
        return std::nullopt;
    }
    return static_cast<std::size_t>(found - entries.begin());
}

ChannelState unknown_channel(const ChannelState& before, std::size_t gaps_seen) {
    ChannelState channel;
    channel.loop = before.loop;
    channel.entry_overhead = before.entry_overhead;
    channel.task_overhead = before.task_overhead;
    channel.identity = before.identity;
    channel.known = {};
    channel.input.held = channel.input.waiting = not_known;
    channel.gaps_seen = gaps_seen;
    return channel;
}

void fold_channel(ChannelState& channel, const Event& event, Circumstances circumstances,
                  Aspects recorded) {
    if (circumstances.channel_is_unseen) {
        channel = unknown_channel(channel, circumstances.gaps);
    }
    ChannelFold fold_in(channel, event, circumstances, recorded);
    visit(event, [&](auto fields) {
        if constexpr (std::invocable<ChannelFold, decltype(fields)>) {
            fold_in(fields);
        }
    });
}

// Setting up

void ChannelFold::operator()(Fields<channel_opened> opened) {
    settle_on(opened.executor, opened.entry_overhead, opened.task_overhead);
    channel_.input = {};
    // A new channel is empty and writable, but it has yet to say what its settings are.
    const Aspects before = std::exchange(channel_.known, recorded_);
    for (const Aspect setting : {Aspect::marks, Aspect::pipeline}) {
        before.has(setting) ? channel_.known.add(setting) : channel_.known.remove(setting);
    }
}

void ChannelFold::settle_on(NameId loop, std::int64_t entry_overhead, std::int64_t task_overhead) {
    channel_.loop = loop;
    channel_.entry_overhead = entry_overhead;
    channel_.task_overhead = task_overhead;
}

void ChannelFold::operator()(Fields<marks_set> marks) {
    channel_.known.add(Aspect::marks);
    channel_.low_mark = marks.low;
    channel_.high_mark = marks.high;
}

void ChannelFold::operator()(Fields<channel_named> named) {
    channel_.identity.name = named.name;
    channel_.identity.local = named.local;
    channel_.identity.remote = named.remote;
}

// Checkpoints and gaps

void ChannelFold::operator()(Fields<channel_found> found) {
    if (!circumstances_.channel_is_unseen) {
        channel_ = unknown_channel(channel_, circumstances_.gaps);
    }
    settle_on(found.executor, found.entry_overhead, found.task_overhead);
}

void ChannelFold::operator()(Fields<bytes_found> found) {
    constexpr std::array aspects{Aspect::tasks, Aspect::holdings, Aspect::list, Aspect::list,
                                 Aspect::kernel};
    if (found.place != Place::kernel) {
        unlisted_at(channel_, found.place) =
            Load::of(std::max<std::int64_t>(found.messages, 0), found.bytes);
    } else if (found.bytes >= 0) {
        // A checkpoint may give the send buffer message by message.
        if (!circumstances_.in_checkpoint || !channel_.known.has(Aspect::kernel)) {
            socket_.held = 0;
            socket_.segments.clear();
        }
        add(socket_.held, found.bytes);
        append(socket_.segments, event_.message, found.bytes);
    } else {
        return channel_.known.remove(Aspect::kernel);
    }
    channel_.known.add(aspects.at(static_cast<std::size_t>(found.place)));
}

void ChannelFold::operator()(Fields<charge_found> found) {
    switch (found.place) {
        case Place::tasks:
        case Place::handlers: add(channel_.pending_in_tasks, found.bytes); break;
        case Place::unflushed: channel_.unlisted_unflushed_charge = found.bytes; break;
        case Place::flushed: channel_.unlisted_flushed_charge = found.bytes; break;
        case Place::kernel: break;
    }
}

void ChannelFold::operator()(Fields<output_found> found) {
    channel_.known.add(Aspect::sends);
    socket_.sent = found.sent;
    socket_.spins_used = found.spins_used;
}

void ChannelFold::operator()(Fields<input_found> found) {
    channel_.input.received = found.received;
    channel_.input.held = found.held;
    channel_.input.waiting = found.waiting;
}

void ChannelFold::take_unlisted(Place place) {
    Load& load = unlisted_at(channel_, place);
    if (load.messages <= 0) {
        return;
    }
    // The system calls have said what left with a message that was sent. Of any other, nobody has.
    const bool is_accounted_for = place == Place::flushed && socket_.last_call &&
                                  !channel_.detached && load.unweighed == 0 && load.messages > 1;
    load = Load::of(load.messages - 1, is_accounted_for ? load.bytes : not_known);
}

/// What a checkpoint said goes stale once bytes move, unless the recorder follows it.
void ChannelFold::forget_what_is_not_recorded() {
    const auto forget = [this](Aspect aspect) {
        const bool is_stale = channel_.known.has(aspect) && !recorded_.has(aspect);
        if (is_stale) {
            channel_.known.remove(aspect);
        }
        return is_stale;
    };
    if (forget(Aspect::tasks)) {
        unlisted_at(channel_, Place::tasks) = {};
    }
    if (forget(Aspect::holdings)) {
        unlisted_at(channel_, Place::handlers) = {};
        for (HandlerState& each : channel_.handlers) {
            each.holds.reset();
        }
    }
    if (forget(Aspect::list)) {
        unlisted_at(channel_, Place::unflushed) = unlisted_at(channel_, Place::flushed) = {};
        channel_.unlisted_unflushed_charge = channel_.unlisted_flushed_charge = 0;
        channel_.entries = {};
        channel_.unsent = 0;
    }
    for (const Aspect aspect :
         {Aspect::writability, Aspect::kernel, Aspect::write_interest, Aspect::sends}) {
        forget(aspect);
    }
}

// The pipeline

// One channel feeds another if a thread writes to that one in the middle of a read.
void ChannelFold::operator()(Fields<write_called> /*call*/) {
    if (circumstances_.reading != 0 && circumstances_.reading != event_.channel) {
        channel_.fed_by = circumstances_.reading;
    }
}

void ChannelFold::operator()(Fields<handler_added> added) {
    auto& handlers = channel_.handlers;
    const auto neighbour = std::ranges::find(handlers, added.after, &HandlerState::id);
    handlers.insert(neighbour == handlers.end() ? handlers.begin() : neighbour + 1,
                    {event_.subject, added.name, added.executor});
    // Only the head has no neighbour, and whoever tells of the head tells of them all.
    if (added.after == 0) {
        channel_.known.add(Aspect::pipeline);
    }
}

void ChannelFold::operator()(Fields<handler_removed> /*removed*/) {
    if (const HandlerState* leaver = handler(event_.subject);
        leaver != nullptr && leaver->counted > 0) {
        channel_.charges_left[leaver->id] = leaver->counted;
    }
    std::erase_if(channel_.handlers, [this](auto each) { return each.id == event_.subject; });
}

// A write that is still in a handler when the next one comes is being kept there.
void ChannelFold::operator()(Fields<handler_entered> entered) {
    if (entered.operation != Operation::write) {
        return;
    }
    note_write_moved_on();
    const WriteInHand last = std::exchange(channel_.in_hand, {event_.subject, event_.message});
    if (last.message == 0 || !recorded_.has(Aspect::holdings)) {
        return;
    }
    if (const HandlerState* keeper = handler(last.handler); keeper == nullptr || !keeper->holds) {
        channel_.kept_writes[last.message] = last.handler;
        channel_.has_secret_holder = true;
    }
}

void ChannelFold::operator()(Fields<handler_holds> holds) {
    if (HandlerState* holder = handler(event_.subject)) {
        holder->holds = Load::of(std::max<std::int64_t>(holds.messages, 0), holds.bytes);
        holder->counted = holds.counted;
    } else if (channel_.charges_left.erase(event_.subject) > 0 && holds.counted > 0) {
        channel_.charges_left[event_.subject] = holds.counted;
    }
}

void ChannelFold::note_write_moved_on() {
    if (channel_.in_hand.message == event_.message) {
        channel_.in_hand = {};
    }
    channel_.kept_writes.erase(event_.message);
    channel_.has_secret_holder = !channel_.kept_writes.empty();
}

// The outbound buffer

void ChannelFold::operator()(Fields<entry_created> created) {
    note_write_moved_on();
    if (event_.subject != 0 && entry(event_.subject) == nullptr) {
        channel_.entries.insert(position_of(channel_.entries, event_.subject),
                                {.id = event_.subject,
                                 .message = event_.message,
                                 .form = created.form,
                                 .total = created.bytes,
                                 .charge = created.charge,
                                 .counted = circumstances_.in_checkpoint ? created.charge : 0});
        channel_.sending.spare_hops += hops_per_entry;
        add(channel_.unsent, channel_.find_entry(event_.subject)->unsent());
    }
}

void ChannelFold::operator()(Fields<entry_next_set> next) {
    if (EntryState* changed = entry(event_.subject)) {
        changed->next = next.new_value;
    }
}

void ChannelFold::operator()(Fields<entry_progressed> progress) {
    if (EntryState* changed = entry(event_.subject)) {
        changed->progress = progress.new_value;
        // The call that took these bytes may have come before the trace began.
        if (!socket_.last_call || circumstances_.in_checkpoint) {
            accept(*changed, std::clamp<std::int64_t>(progress.new_value - changed->accepted, 0,
                                                      changed->unsent()));
        }
    }
}

void ChannelFold::operator()(Fields<entry_cancelled> /*cancelled*/) {
    if (EntryState* changed = entry(event_.subject)) {
        add(channel_.unsent, -changed->unsent());
        changed->cancelled = true;
        changed->total = changed->charge = changed->progress = 0;
    }
}

void ChannelFold::operator()(Fields<entry_recycled> /*recycled*/) {
    if (const EntryState* gone = entry(event_.subject)) {
        add(channel_.unsent, -gone->unsent());
        channel_.entries.erase(position_of(channel_.entries, event_.subject));
    } else {
        const bool has_flushed = unlisted_at(channel_, Place::flushed).messages > 0;
        take_unlisted(has_flushed ? Place::flushed : Place::unflushed);
    }
}

void ChannelFold::operator()(Fields<flushed_entry_set> set) {
    if (std::exchange(channel_.flushed_entry, set.new_value) != set.new_value) {
        channel_.sending.entry = 0;
    }
}

void ChannelFold::operator()(Fields<unflushed_entry_set> set) {
    channel_.unflushed_entry = set.new_value;
    if (set.new_value == 0 && set.old_value != 0) {
        unlisted_at(channel_, Place::flushed) +=
            std::exchange(unlisted_at(channel_, Place::unflushed), {});
        add(channel_.unlisted_flushed_charge, std::exchange(channel_.unlisted_unflushed_charge, 0));
    }
}

void ChannelFold::operator()(Fields<pending_changed> pending) {
    const std::int64_t change = pending.new_value - pending.old_value;
    if (!circumstances_.in_checkpoint) {
        forget_what_is_not_recorded();
        charge(change);
    } else if (EntryState* payer = entry(event_.subject)) {
        payer->counted = change;
    }
    channel_.known.add(Aspect::counter);
    channel_.pending = pending.new_value;
}

void ChannelFold::charge(std::int64_t change) {
    const bool has_flushed = unlisted_at(channel_, Place::flushed).messages > 0;
    const bool lists_all = channel_.known.has(Aspect::list) && !has_flushed &&
                           unlisted_at(channel_, Place::unflushed).messages == 0;
    if (EntryState* payer = entry(event_.subject)) {
        add(payer->counted, change);
    } else if (event_.subject == 0 || lists_all) {
        add(channel_.pending_in_tasks, change);
    } else if (std::int64_t& share = has_flushed ? channel_.unlisted_flushed_charge
                                                 : channel_.unlisted_unflushed_charge;
               share != 0) {
        add(share, change);
    }
}

void ChannelFold::operator()(Fields<unwritable_changed> word) {
    channel_.known.add(Aspect::writability);
    channel_.unwritable_bits = static_cast<std::uint32_t>(word.new_value);
}

void ChannelFold::operator()(Fields<buffer_detached> /*detached*/) {
    channel_.known.add(Aspect::writability);
    channel_.detached = true;
}

// The socket

void ChannelFold::operator()(Fields<op_write_set> set) {
    channel_.known.add(Aspect::write_interest);
    socket_.op_write = set.new_value;
}

void ChannelFold::operator()(Fields<peer_read> read) {
    if (!channel_.known.has(Aspect::kernel) && read.held > socket_.held) {
        // Older than any that the trace saw go in.
        std::int64_t older = read.held;
        add(older, -std::max<std::int64_t>(socket_.held, 0));
        socket_.segments.push_front({0, older});
    }
    channel_.known.add(Aspect::kernel);
    drain_socket(socket_, read.held);
}

void ChannelFold::operator()(Fields<peer_holds> peer) {
    socket_.peer_holds = peer.bytes;
    socket_.peer_capacity = peer.capacity;
}

// A system call reports only a count. The bytes are the oldest that were not yet taken.
void ChannelFold::take_into_socket(std::int64_t bytes) {
    add(socket_.held, bytes);
    add(socket_.sent, bytes);
    add(socket_.spins_used, socket_.spins_used != not_known ? 1 : 0);
    EntryState* giver = entry(channel_.sending.entry);
    giver = giver != nullptr ? giver : entry(channel_.flushed_entry);
    while (giver != nullptr) {
        const std::int64_t share = std::min(giver->unsent(), bytes);
        append(socket_.segments, giver->message, share);
        accept(*giver, share);
        bytes -= share;
        channel_.sending.entry = giver->id;
        if (bytes == 0 || channel_.sending.spare_hops == 0) {
            break;
        }
        --channel_.sending.spare_hops;
        giver = entry(giver->next);
    }
    append(socket_.segments, 0, bytes);
    Load& unlisted = unlisted_at(channel_, Place::flushed);
    unlisted.bytes -= std::min(std::max<std::int64_t>(unlisted.bytes, 0), bytes);
}

void ChannelFold::accept(EntryState& entry, std::int64_t bytes) {
    entry.accepted += bytes;
    add(channel_.unsent, -bytes);
}

// The read side

void ChannelFold::operator()(Fields<auto_read_set> set) {
    channel_.known.add(Aspect::reads);
    channel_.input.auto_read = set.on;
    if (!circumstances_.in_checkpoint) {
        forget_level_if_unwatched(channel_.input);
    }
}

void ChannelFold::operator()(Fields<peer_sent> sent) {
    channel_.input.held = sent.held;
    channel_.input.waiting = sent.waiting;
}

void ChannelFold::operator()(Fields<socket_received> read) {
    channel_.input.held = read.held;
    channel_.input.waiting = read.waiting;
    add(channel_.input.received, read.bytes);
    forget_level_if_unwatched(channel_.input);
}

EntryState* ChannelFold::entry(Id id) {
    const auto index = channel_.index_of(id);
    return index ? &channel_.entries[*index] : nullptr;
}

HandlerState* ChannelFold::handler(Id id) {
    const auto found = std::ranges::find(channel_.handlers, id, &HandlerState::id);
    return found != channel_.handlers.end() ? &*found : nullptr;
}

}  // namespace highwater::trace
