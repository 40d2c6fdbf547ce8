#include "highwater/scenario/idle_steps.hpp"

#include <algorithm>

#include "highwater/channel/transport.hpp"
#include "highwater/scenario/letters.hpp"
#include "highwater/scenario/limits.hpp"
#include "highwater/text/scenario_words.hpp"

namespace highwater::scenario {
namespace {

using words::already_closed;
using words::already_detached;

bool writes(const Step& step, Payload payload) {
    const Action* action = step.action();
    const Write* write = action != nullptr ? std::get_if<Write>(&action->what) : nullptr;
    return write != nullptr && write->payload == payload;
}

/// An encoder on the loop has no part in a flush or a close. Any other handler may post a task.
bool may_act_when_closed(const HandlerSpec& handler) {
    return handler.kind != HandlerSpec::Kind::encoder || !handler.executor.empty();
}

}  // namespace

void IdleSteps::before_step(const Step& step) {
    if (const auto* reaction = std::get_if<Reaction>(&step.what)) {
        const Promise* promise = promise_of(reaction->trigger.done_message);
        armed_too_late_.emplace(&step, promise != nullptr && *promise && promise->is_done());
    } else if (step.action() == nullptr) {
        for (const int channel : service_.channels_named(step.channel)) {
            judge(step, why_idle(step, channel));
        }
    }
}

IdleSteps::Reason IdleSteps::why_idle(const Step& step, int channel) {
    if (const auto* reads = std::get_if<PeerReads>(&step.what)) {
        const Reason early = promises_.empty() ? words::nothing_to_read : "";
        return reads->bytes == 0 ? words::reads_no_bytes : early;
    }
    if (const auto* wait = std::get_if<Wait>(&step.what)) {
        return why_idle_for(wait->milliseconds);
    }
    const bool resets_again =
        std::holds_alternative<PeerResets>(step.what) && !reset_channels_.insert(channel).second;
    const Reason again = resets_again ? words::reset_already : "";
    return service_.channel(channel).is_open() ? again : already_closed;
}

// A shaper whose timer was late sets one that is due at once.
IdleSteps::Reason IdleSteps::why_idle_for(std::int64_t milliseconds) const {
    return milliseconds == 0 && !has_handler(HandlerSpec::Kind::shape) ? words::no_time_passes : "";
}

void IdleSteps::before_action(const Step& step, int channel) {
    const Action& action = *step.action();
    const Reason reason = std::visit(
        [&](const auto& what) { return this->why_idle(what, service_.channel(channel)); },
        action.what);
    judge(step, action.is(Call::block) ? why_idle_for(action.amount) : reason);
}

// A guard that says no has done its job.
void IdleSteps::skipped(const Step& step, bool thread_is_waiting) {
    judge(step, thread_is_waiting ? words::thread_is_waiting : "");
}

void IdleSteps::judge(const Step& step, Reason reason) {
    if (const auto [verdict, is_first] = verdicts_.emplace(&step, reason); reason.empty()) {
        verdict->second = reason;
    }
}

std::vector<LineNote> IdleSteps::warnings() const {
    std::vector<LineNote> warnings;
    if (scenario_.release_note) {
        warnings.push_back(*scenario_.release_note);
    }
    for (const Step& step : scenario_.steps) {
        const std::optional<text::Fact> warning = warning_for(step);
        if (!warning) {
            continue;
        }
        if (warnings.size() == limits::notes) {
            warnings.push_back({step.line, words::more_warnings.fact(limits::notes)});
            break;
        }
        warnings.push_back({step.line, *warning});
    }
    return warnings;
}

std::optional<text::Fact> IdleSteps::warning_for(const Step& step) const {
    const std::string typed = quote(step.text);
    const Action* action = step.action();
    if (action != nullptr && action->times == 0) {
        return words::no_effect.fact(typed, words::no_times);
    }
    const auto verdict = verdicts_.find(&step);
    if (verdict == verdicts_.end()) {
        return armed_too_late_.contains(&step)
                   ? words::never_fires.fact(
                         typed, why_it_never_fired(step, std::get<Reaction>(step.what).trigger))
                   : words::never_played.fact(typed);
    }
    if (!verdict->second.empty()) {
        return words::no_effect.fact(typed, verdict->second);
    }
    const bool writes_object = writes(step, Payload::object) || writes(step, Payload::bad_object);
    if (writes_object && !has_handler(HandlerSpec::Kind::encoder)) {
        return words::can_only_fail.fact(typed);
    }
    if (writes(step, Payload::chunked) && !has_handler(HandlerSpec::Kind::chunked)) {
        return words::needs_chunked_handler.fact(typed);
    }
    return std::nullopt;
}

text::Fact IdleSteps::why_it_never_fired(const Step& step, const Trigger& trigger) const {
    if (trigger.event == Trigger::Event::idle) {
        return has_handler(HandlerSpec::Kind::idle) ? words::never_idle : words::no_idle_handler;
    }
    if (trigger.event != Trigger::Event::writability) {
        return words::never_read;
    }
    const std::int64_t message = trigger.done_message;
    if (message == 0) {
        return trigger.writable ? words::never_writable : words::never_unwritable;
    }
    const Promise* promise = promise_of(message);
    if (promise == nullptr) {
        return promises_.empty() ? words::nothing_is_written.fact(message)
                                 : words::past_last_write.fact(message, promises_.size());
    }
    if (!*promise) {
        return words::void_takes_no_listener.fact(message);
    }
    if (unheard_.contains(message)) {
        return words::unheard_has_no_listener.fact(message);
    }
    return armed_too_late_.at(&step) ? words::armed_too_late.fact(message)
                                     : words::ends_before_listener.fact(message);
}

IdleSteps::Reason IdleSteps::why_idle(Call call, const Channel& channel) const {
    if (call == Call::drain) {
        return has_handler(HandlerSpec::Kind::queue) ? "" : words::no_queue;
    }
    if (call == Call::auto_read_on || call == Call::auto_read_off) {
        const bool is_on = channel.transport().read_loop().is_auto_read();
        const Reason already = is_on ? words::auto_read_on_already : words::auto_read_off_already;
        return is_on == (call == Call::auto_read_on) ? already : "";
    }
    if (call == Call::send) {
        return channel.is_open() ? "" : already_closed;
    }
    // From another thread a call still posts a task.
    if (!channel.loop().in_event_loop() ||
        std::ranges::any_of(scenario_.handlers, may_act_when_closed)) {
        return "";
    }
    if (call == Call::flush || call == Call::shutdown_output) {
        return channel.outbound_buffer() == nullptr ? already_detached : "";
    }
    const bool is_for_it_alone =
        call == Call::close || (call == Call::select && service_.channel_count() == 1);
    return is_for_it_alone && !channel.is_open() ? already_closed : "";
}

IdleSteps::Reason IdleSteps::why_idle(const Cancel& cancel, const Channel& /*channel*/) const {
    const Promise* promise = promise_of(cancel.message);
    if (promise == nullptr) {
        return words::not_written_yet;
    }
    if (!*promise) {
        return words::void_cannot_be_cancelled;
    }
    return promise->is_done() ? words::done_already : "";
}

IdleSteps::Reason IdleSteps::why_idle(const UserBit& bit, const Channel& channel) {
    const ChannelOutboundBuffer* buffer = channel.outbound_buffer();
    if (buffer == nullptr) {
        return already_detached;
    }
    if (((buffer->unwritable_bits() >> bit.index & 1U) != 0) != bit.set) {
        return "";
    }
    return bit.set ? words::bit_set_already : words::bit_clear_already;
}

IdleSteps::Reason IdleSteps::why_idle(const WaterMarks& /*marks*/, const Channel& channel) {
    return channel.outbound_buffer() == nullptr ? already_detached : "";
}

bool IdleSteps::has_handler(HandlerSpec::Kind kind) const {
    return std::ranges::count(scenario_.handlers, kind, &HandlerSpec::kind) > 0;
}

const Promise* IdleSteps::promise_of(std::int64_t message) const {
    const auto index = static_cast<std::size_t>(message - 1);
    return index < promises_.size() ? &promises_[index] : nullptr;
}

}  // namespace highwater::scenario
