#include "highwater/scenario/idle_steps.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "highwater/channel/outbound_buffer.hpp"
#include "highwater/scenario/letters.hpp"
#include "highwater/scenario/limits.hpp"

namespace highwater::scenario {
namespace {

constexpr std::string_view already_closed = "the channel is closed by then";
constexpr std::string_view already_detached = "the channel is closed or shut down by then";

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
        const Reason early = promises_.empty()
                                 ? "nothing is written yet, and the peer reads only what is there"
                                 : "";
        judge(step, reads->bytes == 0 ? "it reads no bytes" : early);
    } else if (const auto* wait = std::get_if<Wait>(&step.what)) {
        judge(step, wait->milliseconds == 0 ? "no time passes" : "");
    } else if (std::holds_alternative<PeerResets>(step.what)) {
        const Reason again =
            std::exchange(peer_has_reset_, true) ? "the peer has reset already" : "";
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
    if (!scenario_.release_note.text.empty()) {
        warnings.push_back(scenario_.release_note);
    }
    for (const Step& step : scenario_.steps) {
        std::string warning = warning_for(step);
        if (warning.empty()) {
            continue;
        }
        if (warnings.size() == limits::notes) {
            warnings.push_back(
                {step.line, fmt::format("this line has a warning too, but only {} are listed",
                                        limits::notes)});
            break;
        }
        warnings.push_back({step.line, quote(step.text) + " " + warning});
    }
    return warnings;
}

std::string IdleSteps::warning_for(const Step& step) const {
    const Action* action = step.action();
    if (action != nullptr && action->times == 0) {
        return "has no effect: x0 does it no times";
    }
    const auto verdict = verdicts_.find(&step);
    if (verdict == verdicts_.end()) {
        return armed_too_late_.contains(&step)
                   ? "never fires: " +
                         why_it_never_fired(step, std::get<Reaction>(step.what).trigger)
                   : R"(is never played: it is inside a "repeat 0")";
    }
    if (!verdict->second.empty()) {
        return fmt::format("has no effect: {}", verdict->second);
    }
    return writes_object(step) && !has_handler(HandlerSpec::Kind::encoder)
               ? R"(can only fail: no encoder turns the object into bytes; add the set-up line "handler encoder")"
               : "";
}

std::string IdleSteps::why_it_never_fired(const Step& step, const Trigger& trigger) const {
    const std::int64_t message = trigger.done_message;
    if (message == 0) {
        return fmt::format("no later writability event finds the channel {}",
                           trigger.writable ? "writable" : "unwritable");
    }
    const Promise* promise = promise_of(message);
    if (promise == nullptr) {
        return fmt::format("there is no m{}, since {}", message,
                           promises_.empty()
                               ? "nothing is written"
                               : fmt::format("the last write is m{}", promises_.size()));
    }
    if (!*promise) {
        return fmt::format("m{} has the void promise, which takes no listener", message);
    }
    return armed_too_late_.at(&step)
               ? fmt::format(
                     "m{0} is done before this line; put it above the step that finishes m{0}",
                     message)
               : fmt::format("the scenario ends before the listener of m{} has run", message);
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
        return "no such message has been written by then";
    }
    if (!*promise) {
        return "that write has the void promise, which cannot be cancelled";
    }
    return promise->is_done() ? "that write is done by then" : "";
}

IdleSteps::Reason IdleSteps::why_idle(const UserBit& bit) const {
    const ChannelOutboundBuffer* buffer = channel_.outbound_buffer();
    if (buffer == nullptr) {
        return already_detached;
    }
    if (((buffer->unwritable_bits() >> bit.index & 1U) != 0) != bit.set) {
        return "";
    }
    return bit.set ? "that bit is set already"
                   : R"(that bit is clear already; "set" makes the channel unwritable)";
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
