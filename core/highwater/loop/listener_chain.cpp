// After the journey: carrying a chain of listeners from one task to the next.

#include "highwater/loop/listener_chain.hpp"

#include <utility>

namespace highwater {

thread_local ListenerChain ListenerChain::current_;

// Netty: DefaultPromise.safeExecute. Netty drops every listener whose executor has ended. The port
// drops only a chain that shows no sign of ending.
void ListenerChain::continue_on(EventExecutor& executor, std::function<void()> listeners) {
    const ListenerChain chain = current_.extended(executor.is_shutting_down());
    if (chain.is_endless()) {
        warn("a listener that retries without end was dropped", executor.rejection());
        return;
    }
    const Errand errand = chain.links_ < links_of_an_errand ? Errand::current() : Errand();
    executor.post_or_run("listeners", [chain, errand, listeners = std::move(listeners)] {
        const Errand::Scope on_errand(errand);
        const ListenerChain outer = std::exchange(current_, chain);
        listeners();
        current_ = outer;
    });
}

ListenerChain ListenerChain::extended(bool is_late) const {
    const int listeners = ThreadContext::current().nested_listeners + 1;
    ListenerChain chain = *this;
    chain.links_ += listeners;
    if (is_late) {
        chain.late_since_ = late_links_ == 0 ? Clock::now() : late_since_;
        chain.late_links_ += listeners;
    }
    return chain;
}

bool ListenerChain::is_endless() const {
    return late_links_ > most_late_links && Clock::now() - late_since_ > longest_late_time;
}

}  // namespace highwater
