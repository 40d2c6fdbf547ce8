#pragma once

#include <stdexcept>

namespace highwater {

/// The program cannot do what was asked. what() is a sentence for the user; it may quote a path
/// or an argument, so escape it on its way to a terminal.
class UserError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

}  // namespace highwater
