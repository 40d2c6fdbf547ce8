#include "highwater/scenario/idle_steps.hpp"

#include <algorithm>
#include <utility>

#include "highwater/channel/outbound_buffer.hpp"
#include "highwater/scenario/letters.hpp"
#include "highwater/scenario/limits.hpp"
#include "highwater/text/scenario_words.hpp"

namespace highwater::scenario {
namespace {

using words::already_closed;
using words::already_detached;

bool writes_object(const Step& step) {
    const Action* action = step.action();
    const Write* write = action != nullptr ? std::get_if<Write>(&action->what) : nullptr;
    return write != nullptr &&
           (write->payload == Payload::object || write->payload == Payload::bad_object);
}

}  // namespace

void IdleSteps::before_step(const Step& step) {
    if (const auto* reaction = std::get_if<Reaction>(&step.what)) {
        const Promise* promise = promise_of(reaction->trigger.done_message);
        armed_too_late_.emplace(&step, promise != nullptr && *promise && promise->is_done());
    } else if (const auto* reads = std::get_if<PeerReads>(&step.what)) {
        const Reason early = promises_.empty() ? words::nothing_to_read : "";
        judge(step, reads->bytes == 0 ? words::reads_no_bytes : early);
    } else if (const auto* wait = std::get_if<Wait>(&step.what)) {
        judge(step, wait->milliseconds == 0 ? words::no_time_passes : "");
    } else if (std::holds_alternative<PeerResets>(step.what)) {
        const Reason again = std::exchange(peer_has_reset_, true) ? words::reset_already : "";
        judge(step, channel_.is_open() ? again : already_closed);
    } else if (std::holds_alternative<SocketLimit>(step.what)) {
        judge(step, channel_.is_open() ? "" : already_closed);
    }
}

void IdleSteps::before_action(const Step& step) {
    judge(step, std::visit([this](const auto& what) { return this->why_idle(what); },
                           step.action()->what));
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
    if (writes_object(step) && !has_handler(HandlerSpec::Kind::encoder)) {
        return words::can_only_fail.fact(typed);
    }
    return std::nullopt;
}

text::Fact IdleSteps::why_it_never_fired(const Step& step, const Trigger& trigger) const {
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
    return armed_too_late_.at(&step) ? words::armed_too_late.fact(message)
                                     : words::ends_before_listener.fact(message);
}

// From another thread a call still posts a task, and a consolidating handler may post one too.
IdleSteps::Reason IdleSteps::why_idle(Call call) const {
    if (!channel_.loop().in_event_loop() || has_handler(HandlerSpec::Kind::consolidate)) {
        return "";
    }
    if (call == Call::flush || call == Call::shutdown_output) {
        return channel_.outbound_buffer() == nullptr ? already_detached : "";
    }
    return (call == Call::close || call == Call::select) && !channel_.is_open() ? already_closed
                                                                                : "";
}

IdleSteps::Reason IdleSteps::why_idle(const Cancel& cancel) const {
    const Promise* promise = promise_of(cancel.message);
    if (promise == nullptr) {
        return words::not_written_yet;
    }
    if (!*promise) {
        return words::void_cannot_be_cancelled;
    }
    return promise->is_done() ? words::done_already : "";
}

IdleSteps::Reason IdleSteps::why_idle(const UserBit& bit) const {
    const ChannelOutboundBuffer* buffer = channel_.outbound_buffer();
    if (buffer == nullptr) {
        return already_detached;
    }
    if (((buffer->unwritable_bits() >> bit.index & 1U) != 0) != bit.set) {
        return "";
    }
    return bit.set ? words::bit_set_already : words::bit_clear_already;
}

IdleSteps::Reason IdleSteps::why_idle(const WaterMarks& /*marks*/) const {
    return channel_.outbound_buffer() == nullptr ? already_detached : "";
}

bool IdleSteps::has_handler(HandlerSpec::Kind kind) const {
    return std::ranges::count(scenario_.handlers, kind, &HandlerSpec::kind) > 0;
}

const Promise* IdleSteps::promise_of(std::int64_t message) const {
    const auto index = static_cast<std::size_t>(message - 1);
    return index < promises_.size() ? &promises_[index] : nullptr;
}

}  // namespace highwater::scenario
