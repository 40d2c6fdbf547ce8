#include "highwater/scenario/player.hpp"

#include <fmt/format.h>

#include <numeric>
#include <utility>

#include "highwater/scenario/messages.hpp"
#include "highwater/scenario/state_line.hpp"
#include "highwater/trace/emit.hpp"
#include "highwater/trace/input_error.hpp"

namespace highwater::scenario {

Player::Player(const Scenario& scenario, trace::Recorder* recorder, Log log)
    : file_name_(scenario.file_name),
      budget_(recorder),
      report_(std::move(log), budget_, /*names_channels=*/scenario.channels > 1),
      service_(scenario, recorder, budget_, report_,
               [this](const Occasion& occasion) { react(occasion); }),
      idle_steps_(scenario, service_, promises_) {}

// What the simulation frees at its end is no part of the scenario.
Player::~Player() { report_.fall_silent(); }

void Player::play(const Step& step) {
    simulation().step(step.text);
    idle_steps_.before_step(step);
    std::visit([&](const auto& what) { this->perform(what, step); }, step.what);
    if (report_.is_heard()) {
        service_.report_state();
    }
    if (const auto overrun = budget_.overrun()) {
        throw InputError(file_name_, step.line, *overrun);
    }
}

// Steps

void Player::perform(const ThreadActs& acts, const Step& step) {
    if (acts.action.is(Call::send)) {
        act(step, acts.thread, {});  // The peer is no thread of this process.
    } else {
        simulation().on(acts.thread, [&] { act(step, acts.thread, {}); });
    }
}

void Player::perform(const Reaction& reaction, const Step& step) {
    const int usual = reaction.trigger.done_message != 0 ? 0 : 1;
    for (const int channel : service_.channels_named(step.channel, usual)) {
        reactions_[{reaction.trigger, channel}].push_back(&step);
    }
}

void Player::perform(const PeerReads& reads, const Step& step) {
    for (const int channel : service_.channels_named(step.channel)) {
        simulation().peer_read(connection(channel), reads.bytes);
    }
}

void Player::perform(const PeerResets& /*resets*/, const Step& step) {
    for (const int channel : service_.channels_named(step.channel)) {
        simulation().peer_reset(connection(channel));
    }
}

void Player::perform(const SocketLimit& limit, const Step& step) const {
    for (const int channel : service_.channels_named(step.channel)) {
        connection(channel).socket.set_limit_per_call(limit.bytes);
    }
}

void Player::perform(const Wait& wait, const Step& /*step*/) {
    service_.wait(std::chrono::milliseconds(wait.milliseconds));
}

// Rounds

void Player::react(const Occasion& occasion) {
    const Trigger& trigger = occasion.trigger;
    const auto armed = reactions_.find({trigger, trigger.done_message != 0 ? 0 : occasion.channel});
    if (armed == reactions_.end() || armed->second.empty() || budget_.is_spent()) {
        return;
    }
    // An `on` line is taken out first, since its own action may bring the trigger about again.
    const std::vector<const Step*> steps = armed->second;
    std::erase_if(armed->second,
                  [](const Step* step) { return !std::get<Reaction>(step->what).is_standing; });
    budget_.count_nesting(++nested_reactions_);
    for (const Step* step : steps) {
        act(*step, simulation().loop().name(), occasion);
    }
    --nested_reactions_;
}

void Player::act(const Step& step, const std::string& thread, const Occasion& occasion) {
    const Action& action = *step.action();
    budget_.count({.actions = action.times == 0 ? 1 : 0});
    const bool is_while = action.guard && action.guard->ends_the_rounds;
    std::vector<int> channels = service_.channels_named(action.channel, occasion.channel);
    for (std::int64_t round = 0; round < action.times && !channels.empty() && !budget_.is_spent();
         ++round) {
        std::vector<int> going_on;
        for (const int channel : channels) {
            if (take_turn(step, {action, thread, channel, occasion.bytes_read}) || !is_while) {
                going_on.push_back(channel);
            }
        }
        channels = std::move(going_on);
    }
}

bool Player::take_turn(const Step& step, const Turn& turn) {
    budget_.count(cost_of(turn.action));
    if (budget_.is_spent()) {
        return false;
    }
    const bool is_waiting = waiters_.has(turn.thread);
    const std::optional<Guard>& guard = turn.action.guard;
    if (is_waiting || (guard && look(turn.channel) != guard->wants_writable)) {
        idle_steps_.skipped(step, is_waiting);
        report_(turn.channel, "skip");
        return false;
    }
    idle_steps_.before_action(step, turn.channel);
    std::visit([&](const auto& what) { this->perform(what, turn); }, turn.action.what);
    return true;
}

bool Player::look(int channel) const {
    const bool is_writable = service_.channel(channel).is_writable();
    const trace::Frame frame("Channel::is_writable", service_.channel(channel).trace_about());
    trace::emit(trace::EventKind::writability_checked, 0, is_writable);
    return is_writable;
}

// Actions

void Player::perform(Call call, const Turn& turn) {
    Channel& channel = service_.channel(turn.channel);
    switch (call) {
        case Call::flush: channel.flush(); break;
        case Call::close: channel.close(); break;
        case Call::shutdown_output: channel.shutdown_output(); break;
        case Call::task: simulation().run_task(turn.thread); break;
        case Call::select: service_.select(); break;
        case Call::run: service_.run(turn.thread); break;
        case Call::ask: ask(turn.channel); break;
        case Call::check:
            report_(turn.channel, fmt::format("check writable={}", yes_no(look(turn.channel))));
            break;
        case Call::auto_read_on: channel.set_auto_read(true); break;
        case Call::auto_read_off: channel.set_auto_read(false); break;
        case Call::drain: service_.drain(turn.channel); break;
        case Call::block: block(turn); break;
        case Call::await: waiters_.await(turn.thread, channel); break;
        case Call::notify: notify(channel); break;
        case Call::send: service_.peer_send(turn.channel, turn.action.amount); break;
    }
}

void Player::ask(int number) const {
    const Channel& channel = service_.channel(number);
    const ByteCount before_unwritable = channel.bytes_before_unwritable();
    const ByteCount before_writable = channel.bytes_before_writable();
    report_(number, fmt::format("answer before_unwritable={} before_writable={}", before_unwritable,
                                before_writable));
    const trace::Frame frame("ask", channel.trace_about());
    trace::emit(trace::EventKind::distances_asked, 0, before_unwritable,
                channel.outbound_buffer() != nullptr ? before_writable : -1);
}

void Player::block(const Turn& turn) {
    budget_.count_block(turn.action.amount);
    const trace::Frame frame("block", service_.channel(turn.channel).trace_about());
    trace::emit(trace::EventKind::wait_began, 0, trace::WaitCause::sleep, /*timed*/ true);
    simulation().wait(std::chrono::milliseconds(turn.action.amount));
    trace::emit(trace::EventKind::wait_ended);
}

void Player::notify(const Channel& channel) {
    const std::vector<std::string> woken = waiters_.notify_all(channel);
    report_(woken.empty() ? "notify -> nobody"
                          : fmt::format("notify -> {}", fmt::join(woken, " ")));
}

void Player::perform(const Write& write, const Turn& turn) {
    if (write.payload == Payload::as_read) {
        Write sized = write;
        sized.payload = Payload::direct;
        sized.sizes = {turn.bytes_read};
        budget_.count({.actions = 0, .bytes = turn.bytes_read});
        perform(sized, turn);
        return;
    }
    Channel& channel = service_.channel(turn.channel);
    const bool is_direct = write.payload == Payload::direct || write.payload == Payload::composite;
    const ByteCount memory = is_direct ? std::reduce(write.sizes.begin(), write.sizes.end()) : 0;
    if (!service_.take_memory(memory, channel)) {
        return;
    }
    const std::int64_t number = std::ssize(promises_) + 1;
    Ref<Message> message = make_message(write, number, [this, number, memory] {
        service_.give_memory_back(memory);
        report_(fmt::format("release m{}", number));
    });
    const Promise promise = promise_for(write, turn.channel);
    if (write.flush) {
        channel.write_and_flush(std::move(message), promise);
    } else {
        channel.write(std::move(message), promise);
    }
}

Promise Player::promise_for(const Write& write, int channel) {
    promises_.push_back(write.void_promise ? Promise() : service_.channel(channel).new_promise());
    channels_written_.push_back(channel);
    const std::int64_t number = std::ssize(promises_);
    if (write.void_promise) {
        return service_.channel(channel).void_promise();
    }
    if (write.is_unheard) {
        idle_steps_.note_unheard(number);
        return promises_.back();
    }
    return promises_.back().add_listener([this, number, channel](const Promise& done) {
        report_(fmt::format("done m{} {}", number,
                            done.is_success() ? "ok" : name_of(kind_of(done.cause()))));
        react({{.done_message = number}, channel});
    });
}

void Player::perform(const Cancel& cancel, const Turn& /*turn*/) {
    const auto index = static_cast<std::size_t>(cancel.message - 1);
    const Promise promise = index < promises_.size() ? promises_[index] : Promise();
    const bool cancelled = promise && promise.cancel();
    report_(fmt::format("cancel m{} -> {}", cancel.message, yes_no(cancelled)));
    if (promise && !cancelled) {
        const trace::Frame frame("cancel", {service_.channel(channels_written_[index]).trace_id(),
                                            static_cast<trace::Id>(cancel.message)});
        trace::emit(trace::EventKind::cancel_refused, 0, promise.is_done());
    }
}

void Player::perform(const UserBit& bit, const Turn& turn) const {
    service_.channel(turn.channel).set_user_defined_writability(bit.index, !bit.set);
}

void Player::perform(const WaterMarks& marks, const Turn& turn) const {
    service_.channel(turn.channel).set_water_marks(marks);
}

}  // namespace highwater::scenario
