// Reading a failed journey's cause, and reporting the exceptions that belong to no promise.

#include "highwater/loop/error.hpp"

#include <array>
#include <cstdio>
#include <mutex>
#include <system_error>

#include "highwater/pool/thread_context.hpp"

namespace highwater {
namespace {

std::mutex warning_mutex;

// Never destroyed: a static event loop may still warn while the program's statics are ending.
WarningHandler& warning_handler() {
    static auto* const handler = new WarningHandler;
    return *handler;
}

}  // namespace

Cause make_error(ErrorKind kind, const std::string& text, Cause cause) {
    return std::make_exception_ptr(Error(kind, text, std::move(cause)));
}

// C++ has no `instanceof` for a stored exception. It has to be thrown again, and caught by type.
ErrorKind kind_of(const Cause& cause) {
    try {
        std::rethrow_exception(cause);
    } catch (const Error& error) {
        return error.kind();
    } catch (const std::system_error&) {
        return ErrorKind::io;
    } catch (...) {
        return ErrorKind::other;
    }
}

std::string describe(const Cause& cause) {
    try {
        std::rethrow_exception(cause);
    } catch (const Error& error) {
        return error.what() + (error.cause() ? ": " + describe(error.cause()) : "");
    } catch (const std::exception& error) {
        return error.what();
    } catch (...) {
        return "an exception of an unknown type";
    }
}

std::string_view name_of(ErrorKind kind) {
    static constexpr auto names = std::to_array<std::string_view>(
        {"io", "closed", "shutdown", "not_connected", "unsupported", "encoder", "cancelled",
         "rejected", "timeout", "other", "memory"});
    return names.at(static_cast<std::size_t>(kind));
}

void set_warning_handler(WarningHandler handler) {
    const std::scoped_lock lock(warning_mutex);
    warning_handler() = std::move(handler);
}

// Netty logs these at WARN. The handler is called outside the lock, so it may set another.
void warn(std::string_view what_happened, const Cause& cause) {
    if (ThreadContext::current().is_being_unwound) {
        return;
    }
    const std::string text = std::string(what_happened) + ": " + describe(cause);
    std::unique_lock lock(warning_mutex);
    const WarningHandler handler = warning_handler();
    lock.unlock();
    if (handler) {
        handler(text);
    } else {
        std::fprintf(stderr, "highwater: %s\n", text.c_str());
    }
}

}  // namespace highwater
