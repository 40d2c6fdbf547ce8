// How a journey ends badly. A failure is not thrown at the writer: it is stored in the promise.

#pragma once

#include <cstdint>
#include <exception>
#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

namespace highwater {

/// Why an operation failed. Each comment names Netty's exception.
enum class ErrorKind : std::uint8_t {
    io,             ///< IOException; here, any std::system_error
    closed,         ///< ClosedChannelException
    shutdown,       ///< ChannelOutputShutdownException
    not_connected,  ///< NotYetConnectedException
    unsupported,    ///< UnsupportedOperationException
    encoder,        ///< EncoderException
    cancelled,      ///< CancellationException
    rejected,       ///< RejectedExecutionException
    timeout,        ///< WriteTimeoutException
    other,          ///< Whatever a handler threw
    memory,         ///< Internal: OutOfDirectMemoryError, under a scenario's limit
};

/// Any exception, as a promise holds it: Java's Throwable. Inside `catch (...)`, which catches
/// everything, std::current_exception() gives it.
using Cause = std::exception_ptr;

class Error : public std::runtime_error {
public:
    Error(ErrorKind kind, const std::string& text, Cause cause = nullptr)
        : std::runtime_error(text), kind_(kind), cause_{std::move(cause)} {}

    [[nodiscard]] ErrorKind kind() const { return kind_; }
    /// The exception that led to this one, or null.
    [[nodiscard]] const Cause& cause() const { return cause_; }

private:
    ErrorKind kind_;
    Cause cause_;
};

[[nodiscard]] Cause make_error(ErrorKind kind, const std::string& text, Cause cause = nullptr);

/// REQUIRES, for both: `cause` is not null.
[[nodiscard]] ErrorKind kind_of(const Cause& cause);
[[nodiscard]] std::string describe(const Cause& cause);

[[nodiscard]] std::string_view name_of(ErrorKind kind);

/// Some exceptions have nobody to go to: those of listeners and tasks, and those that reach the
/// tail of a pipeline. They are reported here, by default on standard error. Null restores that.
using WarningHandler = std::function<void(const std::string& text)>;
void set_warning_handler(WarningHandler handler);
void warn(std::string_view what_happened, const Cause& cause);

}  // namespace highwater
