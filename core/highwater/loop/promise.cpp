// The handle that travels with a write. It adds the void promise's rules, where Java has a class
// of its own, VoidChannelPromise. All else is passed to promise_state.cpp.

#include "highwater/loop/promise.hpp"

#include <stdexcept>
#include <utility>

#include "highwater/loop/promise_state.hpp"

namespace highwater {
namespace {

using Status = PromiseState::Status;

PromiseState& observable(PromiseState& state) {
    if (state.is_void) {
        throw std::logic_error("a void promise cannot be listened to or waited for");
    }
    return state;
}

}  // namespace

Promise::Promise(EventExecutor& executor, PromiseOwner* owner)
    : state_(PromiseState::make(executor, owner)) {}

Promise::Promise(PromiseState& state) : state_(state) {}

Promise Promise::make_void(EventExecutor& executor, PromiseOwner& owner) {
    Promise promise(executor, &owner);
    promise.state().is_void = true;
    return promise;
}

PromiseState& Promise::state() const { return static_cast<PromiseState&>(*state_); }

bool Promise::is_void() const { return state().is_void; }

bool Promise::is_done() const { return state().is_done(); }

bool Promise::is_success() const {
    state().trace_if_failure_is_noticed();
    return state().status() == Status::succeeded;
}

bool Promise::is_cancelled() const { return state().status() == Status::cancelled; }

Cause Promise::cause() const {
    state().trace_if_failure_is_noticed();
    switch (state().status()) {
        case Status::failed: return state().cause();
        case Status::cancelled: return make_error(ErrorKind::cancelled, "it was cancelled");
        case Status::pending:
        case Status::uncancellable:
        case Status::failing:
        case Status::succeeded: break;
    }
    return nullptr;
}

const Promise& Promise::add_listener(Listener listener) const {
    observable(state()).add_listener(std::move(listener));
    return *this;
}

const Promise& Promise::add_progress_listener(ProgressListener listener) const {
    observable(state()).add_progress_listener(std::move(listener));
    return *this;
}

const Promise& Promise::await() const {
    observable(state()).await(std::nullopt);
    state().trace_if_failure_is_noticed();
    return *this;
}

const Promise& Promise::sync() const {
    if (const Cause failure = await().cause()) {
        std::rethrow_exception(failure);
    }
    return *this;
}

bool Promise::await_for(std::chrono::nanoseconds timeout) const {
    observable(state()).await(timeout);
    state().trace_if_failure_is_noticed();
    return is_done();
}

bool Promise::cancel() const { return !is_void() && state().cancel(); }

bool Promise::try_success() const { return !is_void() && state().succeed(); }

// Netty: VoidChannelPromise.tryFailure. With no listener to tell, a void promise tells the
// pipeline. It never becomes done, as all of a channel's void writes share it.
bool Promise::try_failure(const Cause& cause) const {
    if (!cause) {
        throw std::invalid_argument("a failure needs a cause");
    }
    if (!is_void()) {
        return state().fail(cause);
    }
    if (PromiseOwner* owner = state().owner) {
        owner->void_promise_failed(cause);
    }
    return false;
}

bool Promise::try_progress(ByteCount sent, ByteCount total) const {
    return state().report_progress(sent, total);
}

bool Promise::set_uncancellable() const { return is_void() || state().set_uncancellable(); }

// Netty: VoidChannelPromise.unvoid. For a handler that has to know when a write is done.
Promise Promise::unvoid() const {
    if (!is_void()) {
        return *this;
    }
    Promise real(state().executor(), state().owner);
    real.add_listener([void_promise = *this](const Promise& done) {
        if (const Cause failure = done.cause()) {
            void_promise.try_failure(failure);
        }
    });
    return real;
}

bool Promise::is_owned_by(const PromiseOwner& owner) const { return state().owner == &owner; }

void Promise::disown() const { state().owner = nullptr; }

void Promise::set_trace_subject(trace::About about) const {
    if (!is_void()) {
        state().trace_about = about;
    }
}

}  // namespace highwater
