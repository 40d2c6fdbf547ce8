#include "visualizer/desktop/system/draft.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <initializer_list>
#include <utility>

namespace highwater::desktop {
namespace {

std::mutex draft_turn;
std::atomic<const char*> unfinished_draft = nullptr;

void remove_draft_and_end(int signal) {
    if (const char* path = unfinished_draft.exchange(nullptr)) {
        ::unlink(path);
    }
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

/// A signal that is ignored, or that something else handles, does not end the program at once.
void watch_ending_signals() {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE}) {
        struct sigaction action {};
        if (::sigaction(signal, nullptr, &action) == 0 && action.sa_handler == SIG_DFL) {
            std::signal(signal, remove_draft_and_end);
        }
    }
}

}  // namespace

Draft::Draft(std::string path) : turn_(draft_turn), path_(std::move(path)) {
    watch_ending_signals();
    unfinished_draft = path_.c_str();
}

Draft::~Draft() {
    ::unlink(path());
    // If a handler on another thread has taken the name, it needs it until the program has ended.
    while (unfinished_draft.exchange(nullptr) == nullptr) {
        ::pause();
    }
}

}  // namespace highwater::desktop
