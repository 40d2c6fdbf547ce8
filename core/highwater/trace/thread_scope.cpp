#include "highwater/trace/thread_scope.hpp"

#include <utility>

#include "highwater/trace/recorder.hpp"

namespace highwater::trace {

ThreadScope::ThreadScope(Recorder* recorder, std::string_view thread_name)
    : recorder_(recorder),
      outer_(std::exchange(internal::active_scope, recorder != nullptr ? this : nullptr)) {
    if (recorder != nullptr) {
        thread_ = recorder->name_id(thread_name);
        calls_.emplace_back();
    }
}

ThreadScope::~ThreadScope() { internal::active_scope = outer_; }

void ThreadScope::record(EventKind kind, Id subject, const std::array<Value, 3>& values,
                         std::source_location where) {
    const Call& call = calls_.back();
    recorder_->record({.subject = subject,
                       .message = call.message,
                       .channel = call.channel,
                       .thread = thread_,
                       .frame = call.frame,
                       .kind = kind},
                      values, where);
}

void ThreadScope::push(const char* function, About about) {
    const Call& caller = calls_.back();
    const Id message = about.message == 0 ? caller.message : about.message;
    calls_.push_back({.frame = recorder_->frame_id(function, caller.frame),
                      .channel = about.channel == 0 ? caller.channel : about.channel,
                      .message = message == no_message ? 0 : message});
}

Id current_channel() noexcept { return internal::active_scope->innermost().channel; }

Id current_message() noexcept { return internal::active_scope->innermost().message; }

Id current_entry() noexcept { return internal::active_scope->innermost().entry; }

SwitchHook*& switch_hook() noexcept { return internal::active_scope->hook; }

namespace internal {

void switch_point(SharedOperation operation, Id channel, std::source_location where) {
    if (SwitchHook* hook = active_scope->hook) {
        hook->before(operation, channel, where);
    }
}

void record(EventKind kind, Id subject, const Value& first, const Value& second, const Value& third,
            std::source_location where) noexcept {
    active_scope->record(kind, subject, {first, second, third}, where);
}

void push_frame(const char* function, About about) noexcept { active_scope->push(function, about); }

void pop_frame() noexcept { active_scope->pop(); }

void focus(Id message, Id entry) noexcept {
    active_scope->innermost().message = message;
    active_scope->innermost().entry = entry;
}

Id next_id(Series series) noexcept { return active_scope->recorder().next_id(series); }

}  // namespace internal
}  // namespace highwater::trace
